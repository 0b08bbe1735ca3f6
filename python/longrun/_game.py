"""A game, and all that can be done with it."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _logs, _native, _options
from ._columns import Columns, Reader
from ._errors import InputError
from ._options import Count, Figures, Number, Path
from ._progress import Progress, showing
from ._report import Report


class SessionReport(Report):
    """The report of `Game.session`."""

    rows: Columns | None = None
    """A row for each strategy in each session, if they were asked for."""

    _kept = ("rows",)


class TuneReport(Report):
    """The report of a tuning. Its verdict is "fail" if a target was not met."""

    variants: "list[Game]"
    """The tuned games: one, or one for each value of a target that lists several."""

    _kept = ("variants",)


class Game:
    """A game with its rules fixed, from `longrun.load`. It never changes; `replace` gives a changed copy.

    An option that is left out has the program's default. Without a seed, one is taken from the system, and the result
    has it as `seed`. `progress=True` draws a line on standard error, and a function is given what is done and the
    total. `bet` is one of `bets`, and `threads` is by default all the cores. `alpha` is the chance that a correct game
    fails its checks (0.001), and `confidence` the level of the intervals (0.95). Ctrl-C raises KeyboardInterrupt, and
    bad input raises InputError.
    """

    def __init__(self, definition: _native.Definition, label: str | None = None) -> None:
        if not isinstance(definition, _native.Definition):
            raise InputError("a Game is not made directly; call longrun.load()")
        self._definition = definition
        self._facts = definition.describe()
        # A comparison heads each game with the name or the path that it was loaded by.
        self._label = label or self.name

    @property
    def name(self) -> str:
        """The title that reports give it."""
        return str(self._facts["name"])

    @property
    def kind(self) -> str:
        """It is "slot", "craps", "roulette", "blackjack", "video-poker" or "script"."""
        return str(self._facts["kind"])

    @property
    def digest(self) -> str:
        """A hash of the rules, however the file is written."""
        return str(self._facts["digest"])

    @property
    def bets(self) -> list[str]:
        """Every bet, the default first. It is empty if the game has no choice of bets."""
        return list(self._facts["bets"])

    @property
    def warnings(self) -> list[str]:
        """What looks like a mistake in the file."""
        return list(self._facts["warnings"])

    @property
    def files(self) -> dict[str, str]:
        """The text of the reel files and scripts that its keys name."""
        return self._definition.files()

    def rules(self, bet: str | None = None) -> str:
        """How it is played and what it pays, in words."""
        return self._definition.rules_text(_options.text("bet", bet))

    def get(self, key: str) -> Any:
        """What the file gives for a key path such as "patterns[0].pay", or None."""
        return self._definition.get(_options.text("key", key))

    def to_dict(self) -> dict[str, Any]:
        """The file's keys. `longrun.load(game.to_dict(), files=game.files)` is the same game."""
        return dict(self.get(""))

    def to_toml(self) -> str:
        """The text of its game file."""
        return self._definition.to_toml()

    def replace(self, changes: Mapping[str, Any] | None = None, /, **keys: Any) -> "Game":
        """A copy with keys changed, as by `--set`: `replace(zeros=1)`, or `replace({"patterns[0].pay": 60})`.

        If the rules change, the copy's name says how, and the file's claims are dropped.
        """
        changed = {**_options.mapping("changes", changes, '{"max_bet": 500}'), **keys}
        settings = [_setting(_options.text("key", key), value) for key, value in changed.items()]
        return Game(self._definition.with_settings(settings))

    def run(self, rounds: Count | None = None, *, seed: Count | None = None, bet: str | None = None,
            precision: Number | None = None, claim: Figures | None = None, against: "Source | None" = None,
            breakdown: bool = False, alpha: Number | None = None, confidence: Number | None = None,
            threads: Count | None = None, isa: str | None = None, checkpoint: Path | None = None,
            checkpoint_every: Number | None = None, shard: tuple[int, int] | str | None = None,
            progress: Progress = False) -> Report:
        """Simulates a bet, and checks the outcomes against the exact values.

        rounds: by default ten million.
        precision: in place of `rounds`, play enough to give the return to ± this, such as "0.01%".
        claim: figures to check, such as {"rtp": "89%"} or "rtp>=85%". A decimal must be the exact value rounded to the
            digits given, so write text to keep a last zero.
        against: another game, whose exact values take the place of this one's.
        breakdown: for a slot, also report each paying combination.
        isa: "scalar", "sse4", "avx2", "avx512" or "neon". It changes only the speed.
        checkpoint: a file that the run is saved to and resumes from, every `checkpoint_every` seconds (5).
        shard: (I, N) plays part I of N, for `longrun.merge`. It needs `seed` and `checkpoint`.
        """
        with showing(progress) as on_progress:
            return Report(_native.run(
                self._definition,
                rounds=_options.count("rounds", rounds),
                bet=_options.text("bet", bet),
                precision=_options.share("precision", precision, '0.0001 or "0.01%"'),
                claims=_options.figures("claim", claim),
                against=None if against is None else load(against)._definition,
                breakdown=_options.flag("breakdown", breakdown),
                progress=on_progress,
                **_options.levels(alpha, confidence),
                **_options.long_run(seed, threads, isa, checkpoint, checkpoint_every, shard)))

    def exact(self, *, bet: str | None = None, claim: Figures | None = None, confidence: Number | None = None,
              precision: Number | None = None, rounds: Count | None = None, seed: Count | None = None,
              max_cycle: Count | None = None, every_win: bool = False, symbol_effects: bool = False,
              hand: str | None = None, threads: Count | None = None, progress: Progress = False) -> Report:
        """Works out the exact figures from the rules: a slot's PAR sheet, or every bet of a table.

        With `precision`, such as "0.1%", or `rounds`, what has no exact value is simulated, and has an `observed` one.
        A slot with tumbles or clusters is listed if it has at most `max_cycle` windows. For any slot, `every_win` adds
        the whole distribution of wins, and `symbol_effects` what one more of each symbol does to the return.
        In blackjack and video poker, `hand` asks for the value of each way to play those cards.
        """
        if hand is not None and self.kind not in ("blackjack", "video-poker"):
            raise InputError("`hand` is for blackjack and video poker; leave it out")
        for name, is_wanted in {"every_win": every_win, "symbol_effects": symbol_effects}.items():
            if _options.flag(name, is_wanted) and self.kind != "slot":
                raise InputError(f"`{name}` is for slots; leave it out")
        with showing(progress) as on_progress:
            return Report(_native.exact(
                self._definition,
                bet=_options.text("bet", bet),
                claims=_options.figures("claim", claim),
                precision=_options.share("precision", precision, '0.001 or "0.1%"'),
                rounds=_options.count("rounds", rounds),
                seed=_options.seed(seed),
                max_cycle=_options.count("max_cycle", max_cycle, 0, 2**64 - 1),
                every_win=bool(every_win),
                symbol_effects=bool(symbol_effects),
                hand=_options.text("hand", hand),
                threads=_options.threads(threads),
                progress=on_progress,
                **_options.levels(None, confidence)))

    def play(self, rounds: Count | None = None, *, seed: Count | None = None, bet: str | None = None,
             round: Count | None = None, quiet: bool = False, strategy: Path | None = None,
             session: Count | None = None, param: Mapping[str, Any] | None = None, unit: Count | None = None,
             bankroll: Count | None = None, goal: Count | None = None, max_rounds: Count | None = None,
             max_shooters: Count | None = None, encoding: str | None = None) -> Report:
        """Tells what happens in one round of the run with this seed: the first, or number `round`.

        With `rounds`, it plays that many and gives their totals. Unless it is `quiet`, the tables "rounds", "scenes"
        and "events" then tell each.

        With `strategy` or `session`, it tells one of the sessions that `Game.session` plays on the same terms: the
        first, or number `session`.
        """
        terms = {"unit": unit, "bankroll": bankroll, "goal": goal, "max_rounds": max_rounds,
                 "max_shooters": max_shooters}
        if strategy is not None or session is not None:
            if rounds is not None or round is not None:
                raise InputError("`rounds` and `round` do not go with a session; give `max_rounds`")
            return Report(_native.play_session(
                self._definition,
                seed=_options.seed_or_random(seed),
                session=_options.count("session", session),
                lists_rounds=not _options.flag("quiet", quiet),
                **_session_terms(strategy, param, bet, encoding, terms)))
        if given := [name for name, value in {**terms, "param": param}.items() if value is not None]:
            raise InputError(f"`{given[0]}` is a term of a session; add `strategy` or `session`")
        return Report(_native.play(
            self._definition,
            rounds=_options.count("rounds", rounds),
            seed=_options.seed_or_random(seed),
            bet=_options.text("bet", bet),
            round=_options.count("round", round),
            quiet=_options.flag("quiet", quiet)))

    def rounds(self, rounds: Count | None = None, *, seed: Count | None = None, bet: str | None = None,
               round: Count | None = None, min_pay: Number | None = None, feature: str | None = None,
               examples: Count | None = None, largest: Count | None = None, threads: Count | None = None,
               progress: Progress = False) -> Columns:
        """Each round of the run that `run` plays with this seed, as NumPy columns.

        The columns are "round", "pay" (in bets) and "outcome", and then the game's own. It plays `rounds`, by default
        1,000, from number `round` on. It keeps only those that pay at least `min_pay` and that play `feature`, if
        those are given. With `examples` or `largest`, it keeps only the first so many of each feature and of each
        outcome, and so many of the largest wins.
        """
        with showing(progress) as on_progress:
            reader = self._round_reader(rounds, seed, bet, round, min_pay, feature, examples, largest, threads,
                                        on_progress)
            return reader.gather(None if min_pay or feature or examples or largest else reader.native.progress()[1])

    def iter_rounds(self, rounds: Count | None = None, *, seed: Count | None = None, bet: str | None = None,
                    round: Count | None = None, min_pay: Number | None = None, feature: str | None = None,
                    examples: Count | None = None, largest: Count | None = None,
                    threads: Count | None = None) -> Iterator[Columns]:
        """The same as `rounds`, some thousands of rows at a time, so that any number take constant memory."""
        return self._round_reader(rounds, seed, bet, round, min_pay, feature, examples, largest, threads).batches()

    def events(self, rounds: Count | None = None, *, seed: Count | None = None, bet: str | None = None,
               round: Count | None = None, min_pay: Number | None = None, feature: str | None = None,
               examples: Count | None = None, largest: Count | None = None, draws: bool = False,
               threads: Count | None = None) -> Iterator[dict[str, Any]]:
        """The same rounds as `rounds`, each as a dict of its "round", its "pay" and its typed "events".

        With `draws`, each also has its "draws", which makes it a test vector.
        """
        reader = self._round_reader(rounds, seed, bet, round, min_pay, feature, examples, largest, threads,
                                    events=True, draws=_options.flag("draws", draws))
        return ({name: json.loads(cell) if isinstance(cell, str) else cell.item() for name, cell in zip(batch, row)}
                for batch in reader.batches() for row in zip(*batch.values()))

    def _round_reader(self, rounds: object, seed: object, bet: object, round: object, min_pay: object, feature: object,
                      examples: object, largest: object, threads: object, on_progress: Any = None,
                      **more: object) -> Reader:
        chosen_seed = _options.seed_or_random(seed)
        return Reader(_native.round_rows(
            self._definition,
            rounds=_options.count("rounds", rounds),
            seed=chosen_seed,
            bet=_options.text("bet", bet),
            round=_options.count("round", round),
            min_pay=_options.number("min_pay", min_pay, "100"),
            feature=_options.text("feature", feature),
            examples=_options.count("examples", examples),
            largest=_options.count("largest", largest),
            threads=_options.threads(threads),
            **more), chosen_seed, on_progress)

    def export(self, to: Path, *, books: Count | None = None, seed: Count | None = None, rounds: Count | None = None,
               threads: Count | None = None, progress: Progress = False) -> Report:
        """Writes a slot's index, lookup tables and books in the new folder `to`, to upload to a game server.

        books: how many for each bet, by default 100,000.
        rounds: how many to simulate for figures that have no exact value.

        The report's table "table_figures" has the lookup tables' figures beside the game's.
        """
        with showing(progress) as on_progress:
            return Report(_native.export(
                self._definition,
                _options.path("to", to),
                books=_options.count("books", books),
                seed=_options.seed_or_random(seed),
                rounds=_options.count("rounds", rounds),
                threads=_options.threads(threads),
                progress=on_progress))

    def session(self, strategy: Path | Iterable[Path] | None = None, *, param: Mapping[str, Any] | None = None,
                bet: str | None = None, unit: Count | None = None, bankroll: Count | None = None,
                goal: Count | None = None, max_rounds: Count | None = None, max_shooters: Count | None = None,
                sessions: Count | None = None, max_states: Count | None = None, rows: bool = False,
                seed: Count | None = None, alpha: Number | None = None, confidence: Number | None = None,
                threads: Count | None = None, isa: str | None = None, checkpoint: Path | None = None,
                checkpoint_every: Number | None = None, shard: tuple[int, int] | str | None = None,
                encoding: str | None = None, progress: Progress = False) -> SessionReport:
        """Plays many sessions of a player with a bankroll, and solves the risk of ruin exactly where it can.

        strategy: a built-in name, a path in some `encoding`, or Lua text of several lines. By default it is "flat".
            Several are compared on the same dice, and the figures are then in the report's `parts`.
        param: a strategy's parameters. A list of values, as in {"steps": [3, 4, 5]}, makes a strategy of each.
        unit: the base stake, by default the least that the game takes.
        bankroll: the starting money, by default 100 units.
        goal, max_rounds, max_shooters: a session ends at ruin, or at the first of these that it reaches.
        sessions: by default 100,000 at craps and roulette, and 10,000 elsewhere.
        max_states: the most states to solve exactly, by default a million. 0 skips the solving.
        rows: give the report `rows`, with a row for each session.
        isa, checkpoint, checkpoint_every, shard: as for `run`.
        """
        if _options.flag("rows", rows) and shard is not None:
            raise InputError("`rows` does not go with `shard`; keep one")
        terms = {"unit": unit, "bankroll": bankroll, "goal": goal, "max_rounds": max_rounds,
                 "max_shooters": max_shooters, "sessions": sessions}
        options: dict[str, object] = {
            "max_states": _options.count("max_states", max_states, 0),
            **_session_terms(strategy, param, bet, encoding, terms),
            **_options.levels(alpha, confidence),
            **_options.long_run(seed, threads, isa, checkpoint, checkpoint_every, shard),
        }
        with showing(progress) as on_progress:
            report = SessionReport(_native.session(self._definition, progress=on_progress, **options))
            if rows:
                options.update(seed=report.seed, sessions=report.run["sessions"])
                reader = Reader(_native.session_rows(self._definition, **options), report.seed or 0, on_progress)
                report.rows = reader.gather(report.run["sessions"] * max(1, len(report.parts)))
        return report

    def audit(self, log: _logs.Log, *, column: str | int | Iterable[str | int] | None = None,
              by: str | int | None = None, each_column: bool = False, read: Mapping[Any, Any] | None = None,
              skip_invalid: bool = False, stake_column: str | int | None = None, win_column: str | int | None = None,
              rounds_column: str | int | None = None, max_stake: Number | None = None, running_totals: bool = False,
              separate_rows: bool = False, win_unit: Number | None = None, decimal_mark: str | None = None,
              bet: str | None = None, alpha: Number | None = None, confidence: Number | None = None,
              encoding: str | None = None) -> Report:
        """Tests a log of real spins, throws or slot results against the game.

        log: a path in some `encoding`, a DataFrame, a dict of columns, what `iter_rounds` gives, or a list or array of
            spins, of pairs of dice or of (stake, win) pairs.
        column: the outcomes, if there is a doubt; two for a pair of dice. Columns go by heading or by number from 1.
        by: a column of tables, machines or days, each of which gets a verdict. With `each_column`, each column does.
        read: values to read as others, such as {37: "00"}.
        skip_invalid: count the values that the game cannot produce, and go on.
        stake_column, win_column: a slot's stakes and wins, if their headings do not say.
        rounds_column, max_stake: for totals, how many rounds each row covers, and the most that one round can stake.
        running_totals, separate_rows: whether rows that rise are meter readings, or each stands alone.
        win_unit: what a win of 1 is worth in the stakes' unit, such as 0.01 for cents.
        decimal_mark: "." or ",", where the log leaves a doubt.
        """
        options = {name: value for name, value in locals().items() if name not in ("self", "log")}
        return _logs.audit(self._definition, log, self.kind in ("slot", "script"), options)

    def tune(self, target: Figures, *, vary: str | Iterable[str] | None = None,
             constraint: str | Iterable[str] | None = None,
             constraints: Path | Iterable[Path] | None = None, counts: Path | None = None, bet: str | None = None,
             budget: Count | None = None, save: Path | None = None, seed: Count | None = None,
             threads: Count | None = None, encoding: str | None = None, progress: Progress = False) -> TuneReport:
        """Changes a slot, or a game in Lua, until its figures meet targets. The report's `variants` are the new games.

        `target` is such as {"rtp": "94%", "feature_odds": "130+-1"}, and one target may list several values.
        `bet="all"` gives every bet the return, and "buy.rtp" is one bet's own. `vary` lists what may change: "strips"
        (the default), "cost", "weights", "pays" and "params.NAME".
        `constraint` is rules such as "length 60..90", and `constraints` is files of them. `counts` is a CSV of each
        symbol's count on each reel to start from. `budget` is the most passes of the search (40). `save` writes the
        game files. A function for `progress` is given a line of text.
        """
        return tune_definition(self._definition, **{name: value for name, value in locals().items() if name != "self"})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.digest, self.name) == (other.digest, other.name)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<longrun.Game {self.name!r}{'' if self._label == self.name else f' ({self._label})'}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"text": self.to_toml(), "files": self.files, "name": self.name, "label": self._label}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A file that gives no name is named after its label.
        definition = _native.Definition.parse(state["text"], state["name"], state["files"], None).checked()
        Game.__init__(self, definition, state["label"])


Source = Game | Path | Mapping[str, Any]


def _setting(key: str, value: object) -> str:
    plain = _options.game_value(key, value)
    # A word needs no quotes, and the copy then has the name that `--set` gives it.
    is_word = isinstance(plain, str) and re.fullmatch(r"(?!(true|false|inf|nan)$)[A-Za-z][\w-]*", plain)
    return f"{key}={plain if is_word else _native.toml_of_value(plain)}"


def _strategy(source: object) -> tuple[str | bytes, str | None]:
    if isinstance(source, str) and "\n" in source:
        return "strategy", _options.text("strategy", source)
    if not isinstance(source, (str, os.PathLike)):
        _options.refuse("strategy", source, "give a built-in name, a path, or the text of a strategy in Lua")
    return _options.path("strategy", source), None


def _session_terms(strategy: object, param: object, bet: object, encoding: object,
                   counts: Mapping[str, object]) -> dict[str, object]:
    parameters = _options.mapping("param", param, '{"steps": [3, 4, 5]}')
    return {
        "strategies": [_strategy(each) for each in _options.listed(strategy)],
        "parameters": [(_options.text("param", name), [_options.word(name, one) for one in _options.listed(values)])
                       for name, values in parameters.items()],
        "bet": _options.text("bet", bet),
        "encoding": _options.text("encoding", encoding),
        **{name: _options.count(name, value) for name, value in counts.items()},
    }


def tune_definition(definition: _native.Definition, *, target: object, constraint: object = None,
                    constraints: object = None, counts: object = None, bet: object = None, budget: object = None,
                    save: object = None, seed: object = None, threads: object = None, encoding: object = None,
                    vary: object = None, progress: Progress = False, inputs: Iterable[bytes] = ()) -> TuneReport:
    read = list(inputs)

    def labelled(name: str, path: object) -> tuple[bytes, str]:
        read.append(_options.path(name, path))
        return read[-1], _native.read_text(read[-1], _options.text("encoding", encoding))

    rules = [labelled("constraints", path) for path in _options.listed(constraints)]
    rules += [(b"constraint", _options.text("constraint", line)) for line in _options.listed(constraint)]
    with showing(progress) as on_progress:
        native, variants = _native.tune(
            definition,
            targets=_options.figures("target", target),
            vary=[_options.text("vary", word) for word in _options.listed(vary)],
            constraints=rules,
            counts=None if counts is None else labelled("counts", counts),
            bet=_options.text("bet", bet),
            budget=_options.count("budget", budget),
            save=None if save is None else _options.path("save", save),
            inputs=read,
            seed=_options.seed_or_random(seed),
            threads=_options.threads(threads),
            progress=on_progress)
    report = TuneReport(native)
    report.variants = [Game(variant.checked()) for variant in variants]
    for variant, part in zip(report.variants, report.parts):
        variant._label = part
    return report


def parse_definition(text: str, label: str | bytes, files: object, folder: bytes) -> _native.Definition:
    named = _options.mapping("files", files, '{"reels.csv": text}')
    texts = {_options.text("files", name): _options.text("files", content) for name, content in named.items()}
    return _native.Definition.parse(text, label, texts, os.path.abspath(folder))


def toml_of_keys(keys: Mapping[str, Any]) -> str:
    return _native.toml_of_keys(_options.game_value("", keys))


def parse(text: str, *, files: Mapping[str, str] | None = None) -> Game:
    """A game from the text of a game file. Files that it names are looked for in `files`, and then in this folder.

    For the text of a game in Lua, call `load({"game": "script", "script": "my.lua"}, files={"my.lua": text})`.
    """
    return Game(parse_definition(_options.text("text", text), "the game", files, b".").checked())


def load(game: Source, *, files: Mapping[str, str] | None = None, encoding: str | None = None) -> Game:
    """A game from a built-in name, the path of a .toml or .lua file, or a dict of a game file's keys.

    A dict needs no "format". The files that it names are looked for in `files`, which has their text by name, and then
    in this folder. `encoding` is that of the files that are read, and by default is detected.
    """
    if isinstance(game, Mapping):
        return parse(toml_of_keys(game), files=files)
    if files is not None:
        raise InputError("`files` goes with a dict of keys; leave it out")
    if isinstance(game, Game):
        return game
    if isinstance(game, str) and "\n" in game:
        _options.refuse("game", game, "give the text of a game file to longrun.parse()")
    if not isinstance(game, (str, os.PathLike)):
        _options.refuse("game", game, "give a built-in name, a path or a dict")
    name = _options.path("game", game)
    return Game(_native.Definition.load(name, _options.text("encoding", encoding)), name.decode(errors="replace"))
