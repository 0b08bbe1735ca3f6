"""Monte Carlo simulation and exact figures for casino games.

    >>> import longrun
    >>> game = longrun.load("slot")
    >>> game.run(rounds=10**8, seed=42).metrics["rtp"].fraction
    Fraction(8, 9)

Each command of the program `simulate` is a method of `Game` or a function here. Its options keep their names, with
underscores for hyphens, and its results are the same.
"""

from . import _native
from ._columns import Columns
from ._commands import audit, compare, games, merge, strategies, tune
from ._errors import InputError
from ._game import Game, SessionReport, TuneReport, load, parse
from ._report import Findings, Metric, Report

__version__: str = _native.version()

__all__ = [
    "Columns", "Findings", "Game", "InputError", "Metric", "Report", "SessionReport", "TuneReport",
    "audit", "compare", "games", "load", "merge", "parse", "strategies", "tune",
]

# Tracebacks and pickles then name the package, and not its private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
