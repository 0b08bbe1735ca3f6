"""Bad input raises an exception in Python's terms, and prints nothing."""

import longrun
import pytest

SLOT = longrun.load("slot")
WHEEL = longrun.load("roulette")
ENDLESS = []
ENDLESS.append(ENDLESS)

CASES = [
    (lambda: longrun.load("slto"), "did you mean 'slot'"),
    (lambda: longrun.load("missing.toml"), "cannot read missing.toml"),
    (lambda: longrun.load("a\0b.toml"), "give the path of a file"),
    (lambda: longrun.load(7), "give a built-in name, a path or a dict"),
    (lambda: longrun.load({"game": "roulette", "zeroes": 1}), "did you mean 'zeros'"),
    (lambda: longrun.load({"game": "slot", "reels": ENDLESS}), "nested more than"),
    (lambda: longrun.load({"game": "roulette", "zeros": None}), "`zeros` cannot be None"),
    (lambda: longrun.load({"game": "roulette", "zeros": 10**5000}), "`zeros` cannot be so large"),
    (lambda: longrun.parse("format = 1\ngame = "), "the game:2"),
    (lambda: WHEEL.replace(zeros=9), r"with replace\(zeros=9\)"),
    (lambda: SLOT.run(rounds=0), "`rounds` cannot be 0; give a whole number from 1"),
    (lambda: SLOT.run(rounds=1.5), "`rounds` cannot be 1.5"),
    (lambda: SLOT.run(rounds=True), "`rounds` cannot be True"),
    (lambda: SLOT.run(rounds=float("nan")), "`rounds` cannot be nan"),
    (lambda: SLOT.run(seed=-1), "`seed` cannot be -1"),
    (lambda: SLOT.run(10, precision=0.1), "`rounds` and `precision` both set"),
    (lambda: SLOT.run(bet="red"), "leave out `bet`"),
    (lambda: SLOT.run(bet="\udc80"), "give text"),
    (lambda: SLOT.run(claim={"rpt": 1}), "`claim`: unknown metric"),
    (lambda: SLOT.run(breakdown="no"), "give True or False"),
    (lambda: SLOT.run(seed=1, shard=(1, 2)), r'needs checkpoint="FILE", which longrun.merge\(\) reads'),
    (lambda: WHEEL.exact(every_win=True), "`every_win` is for slots"),
    (lambda: SLOT.rounds(10**13), "iter_rounds"),
    (lambda: SLOT.rounds(feature="free"), "leave out `feature`"),
    (lambda: WHEEL.session("return {\n}"), "strategy"),
    (lambda: WHEEL.session(max_shooters=3), "give `max_rounds` in place of `max_shooters`"),
    (lambda: WHEEL.audit([1, 2, None, 4]), "the log has no value at position 2"),
    (lambda: WHEEL.audit([1, 2, 3, 99] * 2), "the log, position 3: "),
    (lambda: WHEEL.audit([]), "the log"),
    (lambda: longrun.audit([(1, 0)], rtp=0.9), "published `rtp` and `std_dev`"),
    (lambda: WHEEL.tune("rtp=90%"), "slot"),
    (lambda: longrun.compare("slot"), "give from 2 to 32 games"),
    (lambda: SLOT.exact().save("report.pdf"), "unknown file extension '.pdf'"),
    (lambda: SLOT.exact().to_pandas("nothing"), "Known: metrics"),
]


@pytest.mark.parametrize("call, message", CASES, ids=[message for _, message in CASES])
def test_it_is_refused(capfd, call, message):
    with pytest.raises(longrun.InputError, match=message) as caught:
        call()
    assert "--" not in str(caught.value) and str(caught.value).isprintable()
    assert capfd.readouterr() == ("", "")


def test_text_that_looks_like_an_option_stays_as_it_is():
    with pytest.raises(ValueError, match="'--max-stake'"):
        WHEEL.run(bet="--max-stake")
