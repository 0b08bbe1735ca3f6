"""Turns a log in memory into the CSV that the audit reads."""

import io
import itertools
import numbers
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from . import _options
from ._columns import Columns
from ._errors import InputError
from ._frames import import_pandas

# Cells are made for this many rows at a time, so that only the finished text takes memory.
ROWS_AT_ONCE = 65536
NEEDS_QUOTES = re.compile(r'[",;|\t#]')
# A row of a log has no more cells than this, but a column does.
MAX_PLAIN_WIDTH = 8


def _is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "shape", None) != ()


def _is_two_columns(log: Any) -> bool:
    return isinstance(log, (list, tuple, np.ndarray)) and len(log) == 2 and all(
        np.ndim(each) == 1 and len(each) == len(log[0]) > MAX_PLAIN_WIDTH for each in log)


def _as_array(values: Any) -> Any:
    """A masked value becomes None."""
    return np.array(values.tolist(), object) if np.ma.is_masked(values) else np.asarray(values)


def _holds_counts(series: Any) -> bool:
    """value_counts() names its result "count", and groupby("spin").spin.count() names it as it does its index."""
    if series.name == "count":
        return True
    is_grouped = series.name is not None and series.name in series.index.names and series.index.is_unique
    return is_grouped and series.dtype.kind in "iu" and list(series) != list(series.index.get_level_values(series.name))


def _may_hold_counts(log: Any) -> bool:
    """groupby("spin").count() gives whole numbers under an index that has the name of no column."""
    name = getattr(getattr(log, "index", None), "name", None)
    if name is None or not hasattr(log, "columns") or name in log.columns:
        return False
    return bool(log.index.is_unique) and all(dtype.kind in "iu" for dtype in log.dtypes)


class LogText:
    """`takes_stakes` says whether pairs are stakes and wins. With `skip_invalid`, a missing value is invalid."""

    def __init__(self, log: Any, takes_stakes: bool, skip_invalid: bool) -> None:
        self.label = "the DataFrame" if hasattr(log, "columns") else "the log"
        self.has_floats = False
        self.has_headings = False
        self._takes_stakes = takes_stakes
        self._skip_invalid = skip_invalid
        self._rows = 0
        self._names: list[Any] | None = None
        self._text = io.BytesIO()
        if isinstance(log, (bytes, set, frozenset, io.IOBase)) or not _is_sequence(log):
            _options.refuse("log", log, "give a path, a list or a DataFrame")
        if _is_two_columns(log):
            raise InputError("the log is two long lists, which may be two columns or two stretches of play; "
                             "give zip(*log) for columns, or join them into one list")
        self.advice = ""
        if _may_hold_counts(log):
            self.advice = f". If it is from groupby(...).count(), give df[{log.index.name!r}].value_counts() instead"
            if log.empty:
                raise InputError("the DataFrame has no values" + self.advice)
        self._add(log)

    def encoded(self) -> bytes:
        return self._text.getvalue()

    def with_position(self, message: str) -> str:
        """The message with its lines of the CSV put as the rows' positions, from 0."""
        def position(found: re.Match[str]) -> str:
            return f"position {int(found.groups()[-1]) - 1 - self.has_headings}"

        message = re.sub(r"(?<=faults by )line (\d+)", position, message)
        return re.sub(rf"^({self.label}):(\d+)", lambda found: f"{found[1]}, {position(found)}", message)

    def _add(self, log: Any) -> None:
        is_series = hasattr(log, "iloc") and isinstance(log, import_pandas().Series)
        if is_series and _holds_counts(log):
            self._add_counts(dict(log.items()))
        elif is_series and any(log.index.names):
            self._add(log.to_frame(log.name or "result"))
        elif hasattr(log, "columns"):
            index_names = getattr(getattr(log, "index", None), "names", [])
            log = log.reset_index() if any(name not in (None, *log.columns) for name in index_names) else log
            if len(set(log.columns)) < len(log.columns):
                raise InputError("the DataFrame has two columns of one name; rename one")
            self._add_columns({name: log[name] for name in log.columns})
        elif isinstance(log, Mapping):
            (self._add_columns if any(map(_is_sequence, log.values())) else self._add_counts)(log)
        elif hasattr(log, "dtype") and np.ndim(log) in (1, 2):
            array = _as_array(log)
            names = array.dtype.names
            columns = array.T if array.ndim == 2 else [array]
            self._add_columns({name: array[name] for name in names} if names else dict(enumerate(columns)))
        else:
            self._add_items(iter(log))

    def _add_items(self, items: Any) -> None:
        while some := list(itertools.islice(items, 1 if self._rows == 0 else ROWS_AT_ONCE)):
            first = some[0]
            if isinstance(first, Columns) or hasattr(first, "columns"):
                for batch in itertools.chain(some, items):
                    self._add(batch)
            elif isinstance(first, Mapping) and all(isinstance(item, Mapping) for item in some):
                self._add_columns({name: [item.get(name) for item in some] for name in first})
            else:
                rows = [[self._cell(value) for value in _options.listed(item)] for item in some]
                self._add_headings(list(getattr(first, "_fields", range(len(rows[0])))))
                self._add_rows(rows)

    def _add_counts(self, counts: Mapping[Any, Any]) -> None:
        self._add_columns({"result": list(counts), "count": list(counts.values())})

    def _add_columns(self, named: Mapping[Any, Any]) -> None:
        columns = [_as_array(each) if hasattr(each, "dtype") else _options.listed(each) for each in named.values()]
        if not columns:
            return
        if any(getattr(column, "ndim", 1) != 1 for column in columns) or len({len(each) for each in columns}) != 1:
            raise InputError(f"the columns of {self.label} differ in length; give each a value for every row")
        self._add_headings(list(named))
        for start in range(0, len(columns[0]), ROWS_AT_ONCE):
            self._add_rows(zip(*(self._cells(column[start:start + ROWS_AT_ONCE]) for column in columns)))

    def _add_headings(self, names: list[Any]) -> None:
        if self._names is not None:
            if names != self._names and self.has_headings:
                raise InputError(f"the columns of {self.label} change at position {self._rows}; keep them the same")
            return
        self._names = names
        # Columns that were given no names are numbered.
        if names == list(range(len(names))):
            names = ["stake", "win"] if self._takes_stakes and len(names) == 2 else []
        # A bare number would be read as an outcome.
        names = [f"column {name}" if isinstance(name, numbers.Real) or str(name).isdigit() else name for name in names]
        if names:
            self.has_headings = True
            self._write([",".join(self._cell(str(name)) for name in names)])

    def _add_rows(self, rows: Iterable[Iterable[str]]) -> None:
        lines = list(map(",".join, rows))
        # The audit would pass over an empty line, and join the outcomes on either side of the gap.
        for place in [place for place, line in enumerate(lines) if not line.strip(", ")]:
            if not self._skip_invalid:
                raise InputError(f"{self.label} has no value at position {self._rows + place}; "
                                 "fill it in, or give skip_invalid=True")
            lines[place] = "missing" + lines[place]
        self._rows += len(lines)
        self._write(lines)

    def _write(self, lines: list[str]) -> None:
        self._text.write(("\n".join(lines) + "\n").encode(errors="replace"))

    def _cells(self, column: Any) -> list[str]:
        # A column has few different values, so each is written once.
        if isinstance(column, np.ndarray) and column.dtype.kind == "f":
            values, places = np.unique(column, return_inverse=True)
            return list(np.array([self._cell(value) for value in values], object)[places])
        if isinstance(column, np.ndarray) and column.dtype.kind in "iu":
            return list(map(str, column.tolist()))
        known = {text: self._cell(text) for text in {value for value in column if isinstance(value, str)}}
        return [known[value] if isinstance(value, str) else self._cell(value) for value in column]

    def _cell(self, value: object) -> str:
        value = float(value) if isinstance(value, Fraction) else value
        if isinstance(value, (float, np.floating)):
            self.has_floats = True
            # These many digits leave out the noise of binary arithmetic.
            digits = 7 if isinstance(value, np.float32) else 15
            return "" if np.isnan(value) else np.format_float_positional(value, digits, fractional=False, trim="-")
        text = " ".join(map(str, value)) if isinstance(value, (list, tuple, np.ndarray)) else str(value)
        if value is None or value is np.ma.masked or text in ("<NA>", "NaT"):
            return ""
        text = " ".join(text.splitlines())
        return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
