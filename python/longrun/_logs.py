"""Audits a log, which may be a file or values in memory."""

import os
from typing import Any

from . import _native, _options
from ._errors import InputError
from ._log_text import LogText
from ._report import Report

# A path, a list or array of outcomes or of pairs, a list of dicts, a dict of columns, or a DataFrame.
Log = Any


def _range_text(value: object) -> str | None:
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, (tuple, list)) and len(value) == 2:
        return f"{value[0]}..{value[1]}"
    if value is not None and not isinstance(value, str):
        _options.refuse("range", value, 'give the values as range(1, 50), (1, 49) or "1..49"')
    return value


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
        elif name == "range":
            options[name] = _range_text(value)
        elif name == "shuffles":
            options[name] = _options.count(name, value, 2, 1000)
        elif name in ("max_stake", "win_unit", "rtp", "std_dev", "max_win"):
            options[name] = _options.number(name, value, "0.96" if name == "rtp" else "5")
        else:
            options[name] = None if value is None else _options.word(name, value)
    if isinstance(log, (str, os.PathLike)):
        return Report(_native.audit(game, _options.path("log", log), **options))
    table = LogText(log, takes_stakes, bool(options["skip_invalid"]))
    options.update(text=table.encoded(), encoding="UTF-8")
    if table.has_floats and takes_stakes:
        options["decimal_mark"] = options["decimal_mark"] or "."
    try:
        return Report(_native.audit(game, table.label.encode(), **options))
    except InputError as error:
        raise InputError(table.with_position(str(error)) + table.advice) from None
