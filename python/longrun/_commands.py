"""The commands that are not about one loaded game."""

import builtins
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _logs, _native, _options
from ._errors import InputError
from ._game import Game, Source, TuneReport, load, parse_definition, toml_of_keys, tune_definition
from ._options import Count, Figures, Number, Path
from ._report import Report


def games() -> list[str]:
    """The names of the built-in games."""
    return _native.built_in_games()


def strategies() -> list[str]:
    """The names of the built-in strategies."""
    return _native.built_in_strategies()


def compare(*games: Source | Iterable[Source], bet: str | None = None, rounds: Count | None = None,
            seed: Count | None = None, threads: Count | None = None) -> Report:
    """Puts games side by side, with what differs in their rules. Each is one of the report's `parts`.

    Give the games one by one or as a list. A game that has no exact return plays `rounds`, by default ten million.
    """
    loaded = [load(game) for given in games for game in _options.listed(given)]
    labels = [game._label for game in loaded]
    for place, game in enumerate(loaded):
        # Games that were built in code may share a name and still differ.
        if labels[place] in labels[:place] and game not in loaded[:place]:
            labels[place] += f" ({place + 1})"
    return Report(_native.compare(
        [(label, game._definition) for label, game in zip(labels, loaded)],
        bet=_options.text("bet", bet),
        rounds=_options.count("rounds", rounds),
        seed=_options.seed_or_random(seed),
        threads=_options.threads(threads)))


def merge(*files: Path | Iterable[Path]) -> Report:
    """The report of a whole run, from the checkpoint of each of its shards."""
    return Report(_native.merge([_options.path("files", path) for given in files for path in _options.listed(given)]))


def _refuse_unknown(command: str, options: Mapping[str, Any]) -> None:
    if unknown := options.keys() - getattr(Game, command).__kwdefaults__.keys():
        raise TypeError(f"{command}() got an unexpected keyword argument {min(unknown)!r}")


def audit(log: _logs.Log, game: Source | None = None, *, rtp: Number | None = None, std_dev: Number | None = None,
          max_win: Number | None = None, range: builtins.range | tuple[int, int] | str | None = None,
          shuffles: int | None = None, draw_order: str | None = None, **options: Any) -> Report:
    """Tests a log against a game, with the options of `Game.audit`.

    In place of a game, give a slot's published return `rtp`, the `std_dev` of a round and any `max_win`, in stakes.
    Or test a generator. `range` gives its values, as range(1, 50), (1, 49) or "1..49". With `shuffles`, each row is a
    shuffle of that many cards, or a draw from them. `draw_order` says whether to "test" or "ignore" the order within
    a draw, where the rows leave a doubt.
    """
    published = {"rtp": rtp, "std_dev": std_dev, "max_win": max_win}
    is_published = any(value is not None for value in published.values())
    is_generator = range is not None or shuffles is not None or draw_order is not None
    if (game is not None) + is_published + is_generator != 1 or (is_published and (rtp is None or std_dev is None)):
        raise InputError("give either `game`, or a slot's published `rtp` and `std_dev`, or a generator's `range` or "
                         "`shuffles`")
    if game is not None:
        return load(game).audit(log, **options)
    defaults = Game.audit.__kwdefaults__ or {}
    _refuse_unknown("audit", options)
    return _logs.audit(None, log, is_published,
                       {**defaults, **options, **published, "range": range, "shuffles": shuffles,
                        "draw_order": draw_order})


def tune(game: Source, target: Figures, **options: Any) -> TuneReport:
    """Tunes a slot, with the options of `Game.tune`. With `counts`, its file or dict need have no reels yet."""
    _refuse_unknown("tune", options)
    if options.get("counts") is not None and isinstance(game, Mapping):
        return tune_definition(parse_definition(toml_of_keys(game), "the game", None, b"."), target=target, **options)
    if options.get("counts") is not None and isinstance(game, (str, os.PathLike)) and os.path.isfile(game):
        path = _options.path("game", game)
        text = _native.read_text(path, _options.text("encoding", options.get("encoding")))
        definition = parse_definition(text, path, None, os.path.dirname(path))
        return tune_definition(definition, target=target, inputs=[path], **options)
    return load(game).tune(target, **options)
