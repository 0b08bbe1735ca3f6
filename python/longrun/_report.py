"""Reports, read from the same JSON that the program prints."""

import json
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native, _options
from ._errors import InputError
from ._frames import import_pandas

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]


@dataclass(frozen=True)
class Metric:
    """One figure of a report. What is not known is None, and shares run from 0 to 1."""

    observed: float | None = None
    standard_error: float | None = None
    interval: tuple[float, float] | None = None
    """At the report's level of confidence."""
    exact: float | None = None
    fraction: Fraction | None = None
    """The exact value without rounding."""
    error_bound: float | None = None
    """How far `exact` can be out, where there is no fraction."""


def _metric_of(fields: Row) -> Metric:
    # Python refuses to read a long integer from text, unless it goes by way of Decimal.
    terms = [int(Decimal(term)) for term in fields.get("fraction", "").split("/") if term]
    interval = fields.get("interval")
    return Metric(fields.get("observed"), fields.get("standard_error"), interval and (interval[0], interval[1]),
                  fields.get("exact"), Fraction(*terms) if terms else None, fields.get("error_bound"))


def _metric_row(name: str, fields: Row) -> Row:
    row = {"name": name}
    for key, value in fields.items():
        row.update(zip(("interval_low", "interval_high"), value) if key == "interval" else {key: value})
    return row


class Findings:
    """What a report found, or one of its parts: a strategy, a bet, a game or a group of a log."""

    def __init__(self, tree: Row) -> None:
        self._tree = tree

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """The figures by name, such as "rtp" and "hit_frequency"."""
        return {name: _metric_of(fields) for name, fields in self._tree.get("metrics", {}).items()}

    @property
    def verdict(self) -> str | None:
        """It is "pass", "fail" or "inconclusive", or None if nothing was checked."""
        return self._tree.get("verdict")

    @property
    def notes(self) -> list[str]:
        """What is missing from the figures and why, and what else to know of them."""
        return list(self._tree.get("notes", []))

    @cached_property
    def tables(self) -> dict[str, list[Row]]:
        """Every table by its key in JSON, as a list of dicts. "metrics", "outcomes" and "checks" are among them.

        "parts" has the metrics of all the parts, with a column "part".
        """
        tables: dict[str, list[Row]] = {}
        for key, content in self._tree.items():
            if key == "metrics":
                tables[key] = [_metric_row(name, fields) for name, fields in content.items()]
            elif key == "parts":
                tables[key] = [{"part": part["name"], **_metric_row(name, fields)}
                               for part in content for name, fields in part.get("metrics", {}).items()]
            elif isinstance(content, list) and key not in ("notes", "warnings"):
                tables[key] = content
        return tables

    def to_pandas(self, table: str = "metrics") -> "pandas.DataFrame":
        """One of `tables` as a DataFrame. Metrics are indexed by name, and those of parts by part and name."""
        if _options.text("table", table) not in self.tables:
            raise InputError(f"there is no table {table!r} here. Known: {', '.join(self.tables) or 'none'}")
        frame = import_pandas().DataFrame(self.tables[table])
        index = {"metrics": "name", "parts": ["part", "name"]}.get(table)
        return frame.set_index(index) if index and len(frame) else frame

    def __repr__(self) -> str:
        return f"<longrun.Findings with the tables {', '.join(self.tables)}>"


class Report(Findings):
    """The result of a command. `print` shows it as the program does, and a notebook shows it as a page with plots."""

    def __init__(self, native: _native.Report) -> None:
        self._native = native

    # Many a report is only printed or saved, so it is not read until it has to be.
    @cached_property
    def _tree(self) -> Row:  # type: ignore[override]
        return self.to_dict()

    @property
    def game(self) -> Row:
        """The game's "name", "kind" and "digest"."""
        return dict(self._tree.get("game", {}))

    @property
    def run(self) -> Row:
        """What was asked for and played, such as "rounds" and "bet"."""
        return dict(self._tree.get("run", {}))

    @property
    def seed(self) -> int | None:
        """The seed that repeats it, or None if it drew nothing."""
        return int(self.run["seed"]) if "seed" in self.run else None

    @property
    def warnings(self) -> list[str]:
        """What looks like a mistake in the game."""
        return list(self._tree.get("warnings", []))

    @cached_property
    def parts(self) -> dict[str, Findings]:
        """The findings of each strategy, bet, game or group, by name."""
        return {part["name"]: Findings(part) for part in self._tree.get("parts", [])}

    def to_dict(self) -> Row:
        """What `--format json` gives, except that "execution" has no command line."""
        tree: Row = json.loads(self.to_json())
        return tree

    def to_json(self) -> str:
        """The report as JSON text."""
        return self._native.written("json", False)

    def to_csv(self) -> str:
        """The report as one table with the columns part, section, name, field and value."""
        return self._native.written("csv", False)

    def to_html(self) -> str:
        """One page with plots, which has no scripts and loads nothing."""
        return self._native.written("html", False)

    def to_text(self, *, all_outcomes: bool = False) -> str:
        """The report as the program prints it. A long list of outcomes is cut, unless all are asked for."""
        return self._native.written("text", _options.flag("all_outcomes", all_outcomes))

    def save(self, path: _options.Path, *, all_outcomes: bool = False) -> None:
        """Writes a .txt, .json, .csv, .html or .xlsx file. A failure raises OSError, and changes nothing."""
        self._native.save(_options.path("path", path), _options.flag("all_outcomes", all_outcomes))

    def __repr__(self) -> str:
        return self.to_text().rstrip("\n")

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles from the notebook's.
        page = self.to_html().replace("&", "&amp;").replace('"', "&quot;")
        style = "width:100%;height:720px;border:0"
        return f'<iframe title="Longrun report" sandbox="" style="{style}" srcdoc="{page}"></iframe>'

    def __getstate__(self) -> Row:
        return {"_native": self._native.state(), **{name: getattr(self, name) for name in self._kept}}

    def __setstate__(self, state: Row) -> None:
        vars(self).update(state, _native=_native.Report.of_state(state["_native"]))

    # These attributes of a derived class are pickled along with the report.
    _kept: tuple[str, ...] = ()
