"""Encodings: what a report says of one that was detected, and --encoding on every command that reads a file."""

import pytest

GAME = """format = 1
game = "slot"
name = "Рулетка"
reels = "reels.csv"
patterns = [{ match = ["Щит", "Щит", "Щит"], pay = 7 }]
"""
REELS = "Щит,Щит,Щит\nМеч,Меч,Меч\n"
KOI = ("--encoding", "koi8-r")


@pytest.fixture(autouse=True)
def game_files(tmp_path):
    (tmp_path / "game.toml").write_text(GAME, encoding="koi8-r")
    (tmp_path / "utf8.toml").write_text(GAME, encoding="utf-8")
    (tmp_path / "reels.csv").write_text(REELS, encoding="koi8-r")


@pytest.mark.parametrize("command", ["run --rounds 10 --alpha 1e-9 --against game.toml", "exact", "play", "list"])
def test_a_game_and_its_csv(simulate, command):
    assert simulate.json(*command.split(), "--game", "game.toml", *KOI)["game"]["name"] == "Рулетка"


def test_one_file_may_differ_from_the_rest(simulate):
    for options in (["--encoding", "./reels.csv=koi8-r"], [*KOI, "--encoding", "utf8.toml=utf-8"]):
        report = simulate.json("exact", "--game", "utf8.toml", *options)
        assert (report["game"]["name"], report["metrics"]["rtp"]["fraction"]) == ("Рулетка", "7/8")


def test_checkpoints_merge_without_the_option(simulate):
    run = ("--game", "game.toml", *KOI, "--rounds", "1e6", "--seed", 1)
    for shard in (1, 2):
        simulate(*run, "--shard", f"{shard}/2", "--checkpoint", f"{shard}.state")
    merged, whole = simulate.json("merge", "1.state", "2.state"), simulate.json(*run)
    assert {**merged, "execution": None} == {**whole, "execution": None}


def test_a_detected_encoding_is_named_and_a_given_one_is_not(simulate, tmp_path):
    game = GAME.replace("Рулетка", "Owoce").replace("Щит", "Śliwka")
    (tmp_path / "game.toml").write_text(game, encoding="utf-8")
    (tmp_path / "reels.csv").write_text("Śliwka,Śliwka,Śliwka\nJabłko,Jabłko,Jabłko\n", encoding="cp1250")
    report = simulate.json("exact", "--game", "game.toml")
    assert report["metrics"]["rtp"]["fraction"] == "7/8"
    assert [warning for warning in report["warnings"] if "UTF-8" in warning] == [
        "'reels.csv' is not UTF-8, and was read as WINDOWS-1250; "
        "if names look wrong, save it as UTF-8 or give --encoding"]
    assert "UTF-8" not in simulate("exact", "--game", "game.toml", "--encoding", "reels.csv=cp1250").stderr

    (tmp_path / "game.toml").write_text(game, encoding="utf-16")
    assert "the game file is not UTF-8, and was read as UTF-16" in simulate("exact", "--game", "game.toml").stderr


def test_a_garbled_name_is_refused_with_the_encoding_as_its_likely_cause(simulate, tmp_path):
    (tmp_path / "game.toml").write_text('format = 1\ngame = "slot"\nreels = "reels.csv"\npays."ЩИТ".3 = 7\n', "utf-8")
    (tmp_path / "reels.csv").write_text("Reel 1,Reel 2,Reel 3\nЩИТ,ЩИТ,МЕЧ\nМЕЧ,МЕЧ,ЩИТ\n", encoding="koi8-r")
    assert "the symbol 'ЩИТ' is on no reel" in simulate.error(
        "exact", "--game", "game.toml", "--encoding", "reels.csv=windows-1252")
    (tmp_path / "reels.csv").write_text("Śliwka,Śliwka,Śliwka\nJabłko,Jabłko,Jabłko\n", encoding="cp1250")
    assert "'reels.csv' is not UTF-8, and was read as WINDOWS-1250" in simulate.error("exact", "--game", "utf8.toml")


@pytest.mark.parametrize("encoding, is_named", [("cp1250", True), ("utf-8", False)])
def test_the_encoding_of_a_log_is_named(simulate, tmp_path, encoding, is_named):
    (tmp_path / "log.csv").write_text("spin,table\n1,Śliwka\n2,Jabłko\n", encoding=encoding)
    report = simulate.json("audit", "log.csv", "--game", "roulette", "--by", "table")
    assert {part["name"] for part in report["parts"]} == {"Śliwka", "Jabłko"}
    assert any("The log is not UTF-8, and was read as WINDOWS-1250" in note for note in report["notes"]) == is_named


def test_a_run_saved_from_an_older_encoding_opens(simulate, root):
    """Its game file was in Windows-1252, with a name that is too short to detect, and its reels in Windows-1251."""
    report = simulate.json("merge", root / "tests/saved/encodings-format-1.state")
    assert (report["game"]["name"], report["run"]["rounds"]) == ("Señor", 1000)
    assert report["game"]["digest"] == "cccb9bd41e0d25a7a2240561a1b6f104263841f2c7a1fa76671bacea9d3173a2"


def test_a_strategy(simulate, tmp_path):
    script = 'return {format = 1, name = "Щит", decide = function(game) game:bet(game.main_bet, 1) end}'
    (tmp_path / "mine.lua").write_text(script, encoding="koi8-r")
    simulate("session", "--game", "roulette", "--strategy", "mine.lua", *KOI, "--max-rounds", 1, "--sessions", 64,
             "--seed", 1, "--checkpoint", "s.state")
    assert simulate.json("merge", "s.state")["run"]["strategy"] == "Щит"


def test_a_script_and_a_log(simulate, tmp_path):
    (tmp_path / "script").write_text("bet щит 5\n", encoding="koi8-r")
    assert "щит" in simulate("play", "--game", "craps", "--script", "script", *KOI).stdout
    (tmp_path / "log.csv").write_text("spin,table\n1,Щит\n2,Меч\n", encoding="koi8-r")
    report = simulate.json("audit", "log.csv", "--game", "roulette", "--by", "table", *KOI)
    assert {part["name"] for part in report["parts"]} == {"Щит", "Меч"}


@pytest.mark.parametrize("options, fix", [
    (["--encoding", "klingon"], "klingon"),
    (["--encoding", "reel.csv=koi8-r"], "no such file"),
    ([*KOI, "--encoding", "utf-8"], "keep one"),
    ([], "--encoding"),
])
def test_refusals(simulate, tmp_path, options, fix):
    (tmp_path / "game.toml").write_bytes(b"\xef\xbb\xbf" + ("# é\n" * 50).encode() + b"\xff\x00")
    assert fix in simulate.error("exact", "--game", "game.toml", *options)
