#pragma once

#include <string_view>

namespace longrun::html {

inline constexpr std::string_view style_sheet = R"css(
:root{--ink:#1b2430;--soft:#556170;--rule:#d9dee5;--wash:#f4f6f9;--blue:#1f5fae;--pale:#dbe8f7;--mid:#a3c3e9;
--orange:#c2570c;--good:#17693c;--bad:#b3261e;color-scheme:light}
*{box-sizing:border-box;-webkit-print-color-adjust:exact;print-color-adjust:exact}
body{margin:0;background:#fff;color:var(--ink);font:15px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,sans-serif;
overflow-wrap:anywhere;-webkit-text-size-adjust:100%}
main{max-width:1040px;margin:0 auto;padding:32px 20px 48px}
h1{margin:0;font-size:30px;line-height:1.2;letter-spacing:-.01em}
h2,h3{margin:32px 0 8px;font-size:18px;line-height:1.3;break-after:avoid}
.part h3{margin-top:24px;font-size:16px}
.part{margin-top:40px;border-top:2px solid var(--ink)}
.part>h2{margin-top:12px;font-size:22px}
p{margin:8px 0}
.brand{margin:0 0 4px;color:var(--soft);font-size:12px;font-weight:600;letter-spacing:.08em;text-transform:uppercase}
.terms,.note,.key{color:var(--soft)}.key{font-size:13px}
.verdict,.warning{margin:16px 0;padding:12px 16px;border-left:5px solid var(--soft);border-radius:4px;
background:var(--wash)}
.verdict{font-size:17px}
.verdict.pass{border-color:var(--good);background:#eaf6ef}.verdict.pass strong{color:var(--good)}
.verdict.fail{border-color:var(--bad);background:#fdeeec}.verdict.fail strong{color:var(--bad)}
.verdict ul{margin:6px 0 0;padding-left:20px;font-size:15px}
.warning{border-color:var(--orange);background:#fdf4e7}
.tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(150px,1fr));gap:12px;margin:16px 0}
.tiles div{padding:10px 14px;border:1px solid var(--rule);border-radius:6px}
.tiles dt,.tiles dd+dd{color:var(--soft);font-size:13px;font-weight:400}
.tiles dd{margin:0;font-size:22px;font-weight:600}
.plots{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,340px),1fr));gap:28px 40px;margin:28px 0}
@media (min-width:760px),print{.plots{grid-template-columns:1fr 1fr}[class^=convergence]+.wheel{grid-row:span 2}}
figure{margin:0;min-width:0;break-inside:avoid}
figcaption strong{display:block;font-size:16px}
figcaption span{color:var(--soft);font-size:13px;line-height:1.4;display:block}
figure>svg{display:block;width:100%;max-width:480px;height:auto;margin-top:8px;overflow:visible}
.legend{display:flex;flex-wrap:wrap;gap:2px 16px;margin:6px 0 0;padding:0;list-style:none;font-size:13px}
.legend svg{width:22px;height:12px;margin-right:6px;vertical-align:-1px}
text{fill:var(--soft);font-size:12px}
text.name{fill:var(--ink)}text.axis{fill:var(--ink);font-weight:600}
text.bin{fill:#fff;font-size:11px;font-weight:600}
.middle{text-anchor:middle}.end{text-anchor:end}
.grid{stroke:#e7ebf0;fill:none}.frame{stroke:#8793a2;fill:none}
.band{fill:var(--pale)}.core{fill:var(--mid)}.bar{fill:#4f88cc}.warm{fill:var(--orange)}
.line{fill:none;stroke:var(--blue);stroke-width:2;stroke-linejoin:round}
.dot{fill:var(--blue)}.wash{fill:#e9edf2}.paper{fill:#fff}
.strip{fill:none;stroke:var(--pale);stroke-width:14}
.exact{fill:none;stroke:var(--ink);stroke-width:1.2;stroke-dasharray:5 3}
.tick{fill:none;stroke:var(--ink);stroke-width:2}
.red{fill:#b8242b}.black{fill:#20242a}.green{fill:#14783f}.red,.black,.green{stroke:#fff;stroke-width:.8}
.scroll{overflow-x:auto;background:linear-gradient(to left,#fff 40%,#fff0) right/48px 100% no-repeat local,
linear-gradient(to left,#1b243040,#fff0) right/14px 100% no-repeat}
table{border-collapse:separate;border-spacing:0;width:100%;font-size:14px;font-variant-numeric:tabular-nums;overflow-wrap:normal}
th,td{padding:5px 16px 5px 0;border-bottom:1px solid var(--rule);text-align:left;vertical-align:top;white-space:pre}
th:first-child{padding-left:6px}
thead th,thead td,.again td{border-color:#8793a2;color:var(--soft);font-size:13px;font-weight:600;vertical-align:bottom}
tbody th{font-weight:400}.again{display:var(--again,table-row)}
thead tr>*{position:sticky;top:0;z-index:1}
tr>:first-child{position:sticky;left:0}thead tr>:first-child{z-index:2}
thead tr>*,tr>:first-child{background:#fff}
tr{break-inside:avoid}
.n{text-align:right}.prose{min-width:15em;white-space:normal;overflow-wrap:anywhere}
.play{padding:4px;text-align:center}td.play{border:1px solid #fff;font-weight:600}
.H{background:#eef1f5}.S{background:#ffe08a}.D{background:#a6dcb4}.P{background:#a9cdf5}.R{background:#f5b0aa}
.failed{background:#fdeeec;color:var(--bad)}tr.failed>*{background:#fdeeec;font-weight:600}
details{margin:12px 0}summary{cursor:pointer;color:var(--blue)}
pre{margin:8px 0;padding:12px 16px;border-radius:6px;background:var(--wash);white-space:pre-wrap;
font:13px/1.5 ui-monospace,Menlo,Consolas,monospace}
#command{user-select:all}
footer{margin-top:32px;border-top:1px solid var(--rule);color:var(--soft);font-size:13px}
/* Headings stick to the window only where their frame does not scroll. No frame has a height, which would hide rows.
   A table that is wider than the text spreads into both margins. */
@media screen and (min-width:761px){.fits-761{overflow:visible;background:none;--again:none}
thead th,.again td{white-space:normal}.checks thead th{white-space:pre}}
@media screen and (min-width:800px){.fits-800{overflow:visible;background:none;--again:none}}
@media screen and (min-width:900px){.fits-900{overflow:visible;background:none;--again:none}}
@media screen and (min-width:1000px){.fits-1000{overflow:visible;background:none;--again:none}}
@media screen and (min-width:1200px){.fits-1200{overflow:visible;background:none;--again:none;
display:flex;justify-content:center}}
@media screen and (min-width:1400px){.fits-1400{overflow:visible;background:none;--again:none;
display:flex;justify-content:center}}
@media screen and (min-width:1900px){.fits-1900{overflow:visible;background:none;--again:none;
display:flex;justify-content:center}}
@media screen and (max-width:760px){
tr>:first-child,tr>.prose:first-child{min-width:9em;max-width:40vw;white-space:normal;overflow-wrap:break-word;
border-right:1px solid var(--rule)}tr>.n:first-child{min-width:4.5em}tr>:nth-child(2){padding-left:8px}
.checks tr{display:grid;grid-template-columns:1fr 5.5em 5.5em 5.5em}.checks tr>*{position:static;border:0;padding:5px 6px 0}
.checks tr>:first-child{min-width:0;max-width:none;overflow-wrap:anywhere}
.checks tr>:last-child{grid-column:1/-1;padding-bottom:6px;border-bottom:1px solid var(--rule);white-space:normal}}
@media (max-width:520px){main{padding:20px 14px 32px}h1{font-size:24px}.tiles dd{font-size:19px}.verdict{font-size:15px}
table,thead th,.again td{font-size:12px}th,td{padding-right:10px}.tiles{grid-template-columns:1fr 1fr}}
@page{margin:14mm}
@media print{main{max-width:none;padding:0}body{font-size:12px}table,thead th{font-size:10px}
.scroll{overflow:visible;background:none;--again:none}tr>*{position:static!important}th,td{padding:3px 8px 3px 0;white-space:normal}
td:not(.n){overflow-wrap:anywhere}.n,tbody th:not(.prose){white-space:nowrap}thead .n{white-space:normal}.prose{min-width:8em}
.plots{gap:16px 24px}figcaption strong{font-size:13px}
figcaption span,.legend{font-size:10px}.tiles{grid-template-columns:repeat(4,1fr)}.tiles dd{font-size:17px}
details::details-content{content-visibility:visible}summary{color:var(--soft);list-style:none}}
)css";

}  // namespace longrun::html
