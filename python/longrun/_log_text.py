"""Turns a log in memory into the CSV that the audit reads."""

import io
import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _options
from ._columns import Columns
from ._errors import InputError

# Cells are made for this many rows at a time, so that only the finished text takes memory.
ROWS_AT_ONCE = 65536
NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')


class LogText:
    """`takes_stakes` says whether pairs are stakes and wins. With `skip_invalid`, a missing value is invalid."""

    def __init__(self, log: Any, takes_stakes: bool, skip_invalid: bool) -> None:
        self.label = "the DataFrame" if hasattr(log, "columns") else "the log"
        self.has_floats = False
        self.has_headings = False
        self._takes_stakes = takes_stakes
        self._skip_invalid = skip_invalid
        self._rows = 0
        self._text = io.BytesIO()
        if isinstance(log, (bytes, set, frozenset, io.IOBase)) or not isinstance(log, Iterable):
            _options.refuse("log", log, "give a path, a list or a DataFrame")
        self._add(log)

    def encoded(self) -> bytes:
        return self._text.getvalue()

    def with_position(self, message: str) -> str:
        """The message with its line of the CSV put as the row's position, from 0."""
        def position(found: re.Match[str]) -> str:
            return f"{self.label}, position {int(found[1]) - 1 - self.has_headings}:"

        return re.sub(rf"^{self.label}:(\d+):", position, message)

    def _add(self, log: Any) -> None:
        if hasattr(log, "columns"):
            index_names = getattr(getattr(log, "index", None), "names", [])
            log = log.reset_index() if any(name not in (None, *log.columns) for name in index_names) else log
            if len(set(log.columns)) < len(log.columns):
                raise InputError("the DataFrame has two columns of one name; rename one")
            self._add_columns({name: log[name] for name in log.columns})
        elif isinstance(log, Mapping):
            self._add_columns(log)
        elif hasattr(log, "dtype") and np.ndim(log) in (1, 2):
            array = np.asarray(log)
            names = array.dtype.names
            columns = array.T if array.ndim == 2 else [array]
            self._add_columns({name: array[name] for name in names} if names else dict(enumerate(columns)))
        else:
            self._add_items(iter(log))

    def _add_items(self, items: Any) -> None:
        while some := list(itertools.islice(items, 1 if self._rows == 0 else ROWS_AT_ONCE)):
            first = some[0]
            if isinstance(first, Columns):
                for batch in itertools.chain(some, items):
                    self._add_columns(batch)
            elif isinstance(first, Mapping) and all(isinstance(item, Mapping) for item in some):
                self._add_columns({name: [item.get(name) for item in some] for name in first})
            else:
                rows = [[self._cell(value) for value in _options.listed(item)] for item in some]
                self._add_headings(list(getattr(first, "_fields", range(len(rows[0])))))
                self._add_rows(rows)

    def _add_columns(self, named: Mapping[Any, Any]) -> None:
        columns = [np.asarray(each) if hasattr(each, "dtype") else _options.listed(each) for each in named.values()]
        if any(getattr(column, "ndim", 1) != 1 for column in columns) or len({len(each) for each in columns}) != 1:
            raise InputError(f"the columns of {self.label} differ in length; give each a value for every row")
        self._add_headings(list(named))
        for start in range(0, len(columns[0]), ROWS_AT_ONCE):
            self._add_rows(zip(*(self._cells(column[start:start + ROWS_AT_ONCE]) for column in columns)))

    def _add_headings(self, names: list[Any]) -> None:
        if self._text.tell() > 0:
            return
        # Columns that were given no names are numbered.
        if names == list(range(len(names))):
            names = ["stake", "win"] if self._takes_stakes and len(names) == 2 else []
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
        if isinstance(value, (float, np.floating)):
            self.has_floats = True
            # These many digits leave out the noise of binary arithmetic.
            digits = 7 if isinstance(value, np.float32) else 15
            return "" if np.isnan(value) else np.format_float_positional(value, digits, fractional=False, trim="-")
        text = " ".join(map(str, value)) if isinstance(value, (list, tuple, np.ndarray)) else str(value)
        if value is None or text in ("<NA>", "NaT"):
            return ""
        return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
