"""Gathers rows into NumPy columns."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError
from ._frames import import_pandas

if TYPE_CHECKING:
    import pandas

HUGE_PAGE_BYTES = 2**21
ALIGNMENT = 64


class Columns(dict[str, NDArray[Any]]):
    """A dict of NumPy arrays of one length, by column name. Names, such as outcomes, are arrays of `str` objects."""

    seed: int
    """The seed of the run, which is random if none was given."""

    def to_pandas(self) -> "pandas.DataFrame":
        """The columns as a DataFrame."""
        return import_pandas().DataFrame(self)


class Reader:
    """Takes the batches of a native reader, and shows its progress."""

    def __init__(self, native: _native.BatchReader, seed: int, on_progress: Callable[..., object] | None) -> None:
        self.native = native
        self.seed = seed
        self.on_progress = on_progress
        self.columns = native.columns()

    def batches(self) -> Iterator[Columns]:
        with closing(self.native):
            for size in self._sizes():
                arrays = self._room(size)
                self.native.copy_to(arrays, 0)
                yield self._named(arrays)

    def gather(self, rows: int | None) -> Columns:
        """Room for a known number of rows is made at once. Otherwise it is doubled as they come."""
        filled = 0
        # A notebook keeps the traceback of an interruption, and with it this reader.
        with closing(self.native):
            arrays = self._room(rows or 0)
            for size in self._sizes():
                if filled + size > len(arrays[0]):
                    earlier, arrays = arrays, self._room(2 * (filled + size))
                    for array, values in zip(arrays, earlier):
                        if array.flags.writeable:
                            array[:filled] = values[:filled]
                self.native.copy_to(arrays, filled)
                filled += size
        return self._named(arrays if filled == len(arrays[0]) else [array[:filled].copy() for array in arrays])

    def _sizes(self) -> Iterator[int]:
        while (size := self.native.next()) is not None:
            if self.on_progress:
                self.on_progress(*self.native.progress())
            if size:
                yield size

    def _room(self, rows: int) -> list[NDArray[Any]]:
        # Linux would promise the memory, and kill the process once it was used.
        needed = rows * sum(np.dtype(kind).itemsize for _, kind, constant in self.columns if constant is None)
        if needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2:
            raise InputError(f"{rows:,} rows would take {needed / 1e9:,.0f} GB, which is over half of the memory; "
                             "ask for fewer, or take rounds in batches with iter_rounds()")
        # The numbers share one block of whole huge pages, since faulting in small ones would be half of the work.
        slack = HUGE_PAGE_BYTES if needed > HUGE_PAGE_BYTES else ALIGNMENT
        block = np.empty(needed + 2 * slack + ALIGNMENT * len(self.columns), np.uint8)
        start = -block.ctypes.data % slack
        arrays: list[NDArray[Any]] = []
        for _, kind, constant in self.columns:
            if constant is not None:
                arrays.append(np.broadcast_to(constant, rows))
            elif kind == "object":
                arrays.append(np.empty(rows, object))
            else:
                arrays.append(np.frombuffer(block.data, kind, rows, start))
                start += arrays[-1].nbytes + -arrays[-1].nbytes % ALIGNMENT
        return arrays

    def _named(self, arrays: list[NDArray[Any]]) -> Columns:
        columns = Columns((name, array) for (name, _, _), array in zip(self.columns, arrays))
        columns.seed = self.seed
        return columns
