"""Reports as data, files and pages."""

import copy
import html
import pickle
import re
import subprocess
import sys
import zipfile

import longrun
import pytest

REPORTS = {
    "run": lambda: longrun.load("slot-hold").run(10**4, seed=1),
    "sheet": lambda: longrun.load("slot-stepper").exact(),
    "bets": lambda: longrun.load("craps").exact(),
    "play": lambda: longrun.load("craps").play(seed=1),
    "sessions": lambda: longrun.load("roulette").session(["flat", "paroli"], max_rounds=9, sessions=99, rows=True),
    "comparison": lambda: longrun.compare("slot", "slot-stepper"),
}


@pytest.mark.parametrize("kind", REPORTS)
def test_a_pickled_report_is_the_same_in_every_format(kind):
    report = REPORTS[kind]()
    for again in (pickle.loads(pickle.dumps(report)), copy.deepcopy(report)):
        for write in (str, longrun.Report.to_json, longrun.Report.to_csv, longrun.Report.to_html):
            assert write(again) == write(report)
            assert not re.search("[\ufdd0-\ufdd2]|\\\\ufdd", write(report))
        assert kind != "sessions" or len(again.rows["session"]) == 198


@pytest.mark.parametrize("kind", REPORTS)
def test_every_table_becomes_a_data_frame(kind):
    report = REPORTS[kind]()
    assert report.tables
    for key, rows in report.tables.items():
        assert len(report.to_pandas(key)) == len(rows)


def test_metrics_are_indexed_by_name():
    report = longrun.load("slot").run(1000, seed=1)
    row, metric = report.to_pandas().loc["rtp"], report.metrics["rtp"]
    assert (row["observed"], (row["interval_low"], row["interval_high"])) == (metric.observed, metric.interval)


def test_it_saves_in_every_format(tmp_path):
    report = longrun.load("slot").exact()
    texts = {"txt": report.to_text(), "json": report.to_json(), "csv": report.to_csv(), "html": report.to_html()}
    for extension, text in texts.items():
        report.save(tmp_path / f"report.{extension}")
        assert (tmp_path / f"report.{extension}").read_text() == text
    report.save("report.xlsx")
    assert "xl/workbook.xml" in zipfile.ZipFile("report.xlsx").namelist()


def test_a_notebook_gets_the_page_and_names_stay_text():
    report = longrun.load("roulette").replace(name='"><script>x</script>').run(10, seed=1)
    page = re.fullmatch(r'<iframe [^>]*sandbox="" [^>]*srcdoc="([^"]*)"></iframe>', report._repr_html_()).group(1)
    assert html.unescape(page) == report.to_html() and "<script" not in report.to_html()


def test_pandas_is_optional():
    script = """if True:
        import sys
        sys.modules["pandas"] = None
        import longrun
        game = longrun.load("slot")
        game.audit(game.rounds(100)).to_pandas()"""
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert error.endswith("ImportError: a DataFrame needs pandas; install it with: pip install pandas\n")
