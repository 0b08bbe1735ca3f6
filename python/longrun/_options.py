"""Checks what users give, and turns it into the plain values that the native module takes."""

import math
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, Union

import numpy as np

from . import _native
from ._errors import InputError

# A count may be written as 10**8, 1e8 or "100M", and a number as 0.96, Fraction(24, 25) or "96%".
Count = Union[int, float, str, "np.integer[Any]", "np.floating[Any]"]
Number = Union[Count, Fraction, Decimal]
Path = str | os.PathLike[str]
# Claims and targets are "rtp=96%", a list of those, or {"rtp": "96%"}.
Figures = str | Iterable[str] | Mapping[str, Any]

MAX_ROUNDS = 10**18
MAX_THREADS = 4096
MAX_DEPTH = 32


def refuse(name: str, value: object, fix: str) -> NoReturn:
    is_huge = isinstance(value, int) and value.bit_length() > 1000
    raise InputError(f"`{name}` cannot be {'so large' if is_huge else reprlib.repr(value)}; {fix}")


def text(name: str, value: object) -> str:
    """None is the empty text, which the library takes for the default."""
    if value is None:
        return ""
    if not isinstance(value, str) or value.encode(errors="replace").decode() != value:
        refuse(name, value, "give text")
    return str(value)


def path(name: str, value: object) -> bytes:
    if not isinstance(value, (str, os.PathLike)) or not os.fspath(value) or b"\0" in os.fsencode(value):
        refuse(name, value, "give the path of a file")
    return os.fsencode(os.path.expanduser(value))


def flag(name: str, value: object) -> bool:
    if value is not None and not (isinstance(value, (int, np.integer, np.bool_)) and int(value) in (0, 1)):
        refuse(name, value, "give True or False")
    return bool(value)


def _fraction(value: object) -> Fraction | None:
    if isinstance(value, bool) or not isinstance(value, (str, numbers.Real, Decimal)):
        return None
    if isinstance(value, numbers.Rational):
        is_sane = max(abs(int(value.numerator)), int(value.denominator)) < 10**100
        return Fraction(int(value.numerator), int(value.denominator)) if is_sane else None
    # A float stands for the decimal that it is written as.
    read = _native.read_number(str(value)) if str(value).isascii() else None
    return None if read is None else Fraction(read)


def count(name: str, value: object, least: int = 1, most: int = MAX_ROUNDS) -> int | None:
    if value is None:
        return None
    whole = _native.read_count(value) if isinstance(value, str) and value.isascii() else _fraction(value)
    if whole is None or whole != int(whole) or not least <= whole <= most:
        refuse(name, value, f"give a whole number from {least} to {most:,}")
    return int(whole)


def seed(value: object) -> int | None:
    return count("seed", value, 0, 2**64 - 1)


def seed_or_random(value: object) -> int:
    given = seed(value)
    return _native.random_seed() if given is None else given


def threads(value: object) -> int | None:
    return count("threads", value, 1, MAX_THREADS)


def number(name: str, value: object, example: str) -> Fraction | None:
    read = _fraction(value)
    if value is not None and read is None:
        refuse(name, value, f"give a number, such as {example}")
    return read


def share(name: str, value: object, example: str) -> float | None:
    read = _fraction(value)
    if value is not None and (read is None or not 0 < read < 1):
        refuse(name, value, f"give a share between 0 and 1, such as {example}")
    return None if read is None else float(read)


def levels(alpha: object, confidence: object) -> dict[str, object]:
    return {"alpha": share("alpha", alpha, "0.001"), "confidence": share("confidence", confidence, "0.95")}


def listed(value: object) -> list[Any]:
    """An option that the program lets be repeated takes one value or a list of them."""
    if value is None:
        return []
    is_list = isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping))
    return list(value) if is_list and getattr(value, "shape", None) != () else [value]  # type: ignore[call-overload]


def word(name: str, value: object) -> str:
    """A number or a text, as it would be typed on a command line."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return text(name, value)
    if _fraction(value) is None:
        refuse(name, value, "give a number or text")
    # As a claim, the float 8 / 9 is then 8/9 rounded, which its seventeen digits are not.
    return np.format_float_positional(value, 12, fractional=False, trim="-") if isinstance(value, float) else str(value)


def mapping(name: str, value: object, example: str) -> Mapping[Any, Any]:
    if value is not None and not isinstance(value, Mapping):
        refuse(name, value, f"give a dict, such as {example}")
    return value or {}


def figures(name: str, value: object) -> list[str]:
    if not isinstance(value, Mapping):
        return [text(name, each) for each in listed(value)]
    typed = []
    for key, wanted in value.items():
        words = [word(name, each) for each in listed(wanted)]
        bounds = [each for each in words if each.startswith(("<", ">"))]
        values = [each for each in words if each not in bounds]
        # A target's values are one list, of its variants, but each of a claim's stands alone.
        values = [",".join(values)] if name == "target" and values else values
        typed += [text(name, key) + each for each in bounds + ["=" + each for each in values] or ["="]]
    return typed


def long_run(seed_: object, threads_: object, isa: object, checkpoint: object, checkpoint_every: object,
             shard: object) -> dict[str, object]:
    """The options that runs and sessions share."""
    parts = shard.split("/") if isinstance(shard, str) else listed(shard)
    if shard is not None and (len(parts) != 2 or any(part is None for part in parts)):
        refuse("shard", shard, "give part I of N as (I, N), such as (1, 8)")
    seconds = number("checkpoint_every", checkpoint_every, "5")
    return {
        "seed": seed(seed_),
        "threads": threads(threads_),
        "isa": text("isa", isa) or None,
        "checkpoint": None if checkpoint is None else path("checkpoint", checkpoint),
        "checkpoint_every": None if seconds is None else float(seconds),
        "shard": [count("shard", part) for part in parts] or None,
    }


def game_value(key: str, value: object, depth: int = 0) -> object:
    """What a key of a game file can hold, with NumPy's arrays and numbers made plain."""
    if depth > MAX_DEPTH:
        raise InputError(f"{reprlib.repr(key)} is nested more than {MAX_DEPTH} deep; check that it does not loop")
    if isinstance(value, Mapping):
        table = {word(key, name): game_value(f"{key}.{name}".lstrip("."), item, depth + 1)
                 for name, item in value.items()}
        if len(table) < len(value):
            refuse(key, value, "give each key once")
        return table
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple, range)):
        return [game_value(key, item, depth + 1) for item in value]
    if isinstance(value, (str, os.PathLike)):
        return text(key, os.fspath(value))
    if isinstance(value, Fraction) and _fraction(value) is not None:
        return game_value(key, int(value)) if value.denominator == 1 else str(value)
    if isinstance(value, (float, Decimal)) and math.isfinite(value):
        return float(value)
    if not isinstance(value, int) or not -2**63 <= value < 2**63:
        refuse(key, value, "give text, a number of up to 18 digits, True or False, a list or a dict")
    return value
