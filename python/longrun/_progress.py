"""Shows how far some work has come, if that was asked for."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import _options

# True draws a line on standard error. A function is given what is done and the total, or by `tune` a line of text.
Progress = bool | Callable[..., object] | None

BAR_LENGTH = 24
SECONDS_BETWEEN_LINES = 0.1


class _Line:
    def __init__(self) -> None:
        self.start = time.monotonic()
        self.drawn_at = -SECONDS_BETWEEN_LINES
        self.length = 0

    def __call__(self, done: int | str, total: int = 0) -> None:
        seconds = time.monotonic() - self.start
        if seconds < self.drawn_at + SECONDS_BETWEEN_LINES and done != total:
            return
        if isinstance(done, str):
            line = done
        else:
            part = done / total if total else 0
            left = f", {seconds / part - seconds:,.0f} s left" if 0 < part < 1 else ""
            line = f"[{'#' * int(BAR_LENGTH * part):<{BAR_LENGTH}}] {part:4.0%}  {done:,} of {total:,}{left}"
        print("\r" + line.ljust(self.length), end="", file=sys.stderr, flush=True)
        self.drawn_at, self.length = seconds, len(line)


@contextmanager
def showing(progress: Progress) -> Iterator[Callable[..., object] | None]:
    if callable(progress):
        yield progress
    elif _options.flag("progress", progress):
        line = _Line()
        try:
            yield line
        finally:
            if line.length:
                print(file=sys.stderr)
    else:
        yield None
