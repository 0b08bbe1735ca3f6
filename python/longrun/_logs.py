"""Audits a log, which may be a file or values in memory."""

import csv
import functools
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _native, _options
from ._errors import InputError
from ._report import Report

# A path, a list or array of outcomes or of pairs, a list of dicts, a dict of columns, or a DataFrame.
Log = Any

MAX_REMEMBERED_CELLS = 100_000


class _Table:
    """Values as the CSV that the audit reads."""

    def __init__(self, log: Log, takes_stakes: bool) -> None:
        self.has_floats = False
        # A log has few different amounts, and a float is slow to write.
        self._float_cell = functools.lru_cache(MAX_REMEMBERED_CELLS)(self._cell)
        log = log.tolist() if hasattr(log, "tolist") else log
        if hasattr(log, "columns") and hasattr(log, "__getitem__"):
            self.label = "the DataFrame"
            if len(set(log.columns)) < len(log.columns):
                raise InputError("the DataFrame has two columns of one name; rename one")
            self._take_columns({name: log[name] for name in log.columns})
        elif isinstance(log, Mapping):
            self.label = "the columns"
            self._take_columns(log)
        elif isinstance(log, Iterable) and not isinstance(log, (bytes, set, frozenset, io.IOBase)):
            self.label = "the list"
            self._take_list(list(log), takes_stakes)
        else:
            _options.refuse("log", log, "give a path, a list or a DataFrame")

    def _take_columns(self, named: Mapping[Any, Any]) -> None:
        columns = [self._cells(each.tolist() if hasattr(each, "tolist") else each) for each in named.values()]
        if len({len(column) for column in columns}) > 1:
            raise InputError("the columns differ in length; give each a value for every row")
        # pandas numbers the columns that were given no names.
        is_unnamed = list(named) == list(range(len(named)))
        self._write(None if is_unnamed else [str(name) for name in named], zip(*columns))

    def _take_list(self, items: list[Any], takes_stakes: bool) -> None:
        if items and all(isinstance(item, Mapping) for item in items):
            self._take_columns({name: [item.get(name) for item in items] for name in items[0]})
            return
        rows = [self._cells(item) for item in items]
        self._write(["stake", "win"] if takes_stakes and rows and len(rows[0]) == 2 else None, rows)

    def _write(self, headings: list[str] | None, rows: Iterable[Sequence[str]]) -> None:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        if headings:
            writer.writerow(headings)
        for place, cells in enumerate(rows):
            # The audit would pass over an empty line, and join the outcomes on either side of the gap.
            if not any(cells):
                raise InputError(f"{self.label} has no value at position {place}; remove it, or fill it in")
            writer.writerow(cells)
        self.text = text.getvalue().encode(errors="replace")

    def _cells(self, values: object) -> list[str]:
        return [self._float_cell(value) if isinstance(value, float) else self._cell(value)
                for value in _options.listed(values)]

    def _cell(self, value: object) -> str:
        if isinstance(value, (str, int)):
            return str(value)
        if isinstance(value, float):
            self.has_floats = True
            # Fifteen digits leave out the noise of binary arithmetic.
            return "" if value != value else _options.word("log", float(f"{value:.15g}"))
        if isinstance(value, (list, tuple)):
            return " ".join(map(self._cell, value))
        return "" if value is None or str(value) in ("<NA>", "NaT") else str(value)


def audit(game: _native.Definition | None, log: Log, takes_stakes: bool, given: dict[str, Any]) -> Report:
    """`given` has the options by the program's names, and loses those that are used."""
    running, separate = (_options.flag(name, given.pop(name)) for name in ("running_totals", "separate_rows"))
    if running and separate:
        raise InputError("`running_totals` does not go with `separate_rows`; keep one")
    codes = _options.mapping("read", given.pop("read"), '{37: "00"}')
    options: dict[str, object] = {
        "columns": [_options.word("column", column) for column in _options.listed(given.pop("column"))],
        "read_as": [(_options.word("read", old), _options.word("read", new)) for old, new in codes.items()],
        "running_totals": running if running or separate else None,
        **_options.levels(given.pop("alpha"), given.pop("confidence")),
    }
    for name, value in given.items():
        if name in ("each_column", "skip_invalid"):
            options[name] = _options.flag(name, value)
        elif name in ("max_stake", "win_unit", "rtp", "std_dev", "max_win"):
            options[name] = _options.number(name, value, "0.96" if name == "rtp" else "5")
        else:
            options[name] = None if value is None else _options.word(name, value)
    if isinstance(log, (str, os.PathLike)):
        return Report(_native.audit(game, _options.path("log", log), **options))
    table = _Table(log, takes_stakes)
    options.update(text=table.text, encoding="UTF-8")
    if table.has_floats and takes_stakes:
        options["decimal_mark"] = options["decimal_mark"] or "."
    return Report(_native.audit(game, table.label.encode(), **options))
