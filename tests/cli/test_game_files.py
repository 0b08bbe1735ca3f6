"""What every kind of game file shares."""

import pytest

SLOT = """format = 1
game = "slot"
name = "Café"
reels = [["A", "B"], ["A", "B", "B"]]
[[patterns]]
match = ["A", "A"]
pay = 5
"""


def exact(simulate, content):
    (simulate.folder / "game.toml").write_bytes(content)
    return simulate.json("exact", "--game", "game.toml")


@pytest.mark.parametrize("encoding, line_end", [
    ("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r\n"), ("utf-32", "\n"), ("cp1252", "\r\n")])
def test_a_file_reads_the_same_however_it_was_saved(simulate, encoding, line_end):
    clean = exact(simulate, SLOT.encode())
    assert (clean["game"]["name"], clean["metrics"]["rtp"]["fraction"]) == ("Café", "5/6")
    saved = exact(simulate, SLOT.replace("\n", line_end).encode(encoding))
    if not encoding.startswith("utf-8"):
        assert "is not UTF-8" in saved["warnings"].pop()
    assert {"warnings": [], **saved} == {"warnings": [], **clean}


def test_the_digest_follows_the_rules_alone(simulate):
    def digest(text):
        return exact(simulate, text.encode())["game"]["digest"]

    assert digest(SLOT.replace("Café", "Bar") + '# A note\n[claims]\nrtp = "5/6"\n') == digest(SLOT)
    assert digest(SLOT.replace("pay = 5", "pay = 4")) != digest(SLOT)


@pytest.mark.parametrize("old, new, line, fix", [
    ("format = 1", "format = 2", 1, "format"),
    ('"slot"', '"slots"', 2, "did you mean 'slot'"),
    ("name =", "nmae =", 3, "did you mean 'name'"),
    ('"Café"', '"Café', 3, ""),
    ('["A", "A"]', '["A", "C"]', 6, "'C'"),
    ('["A", "A"]', '["A"]', 6, "2"),
    ("pay = 5", "pay = -5", 7, "pay"),
    ("pay = 5", 'pay = "five"', 7, "pay"),
    ("pay = 5", "pay = 5\npay = 6", 8, "pay"),
    ("pay = 5", 'pay = 5\n[claims]\nrpt = "5/6"', 9, "did you mean 'rtp'"),
])
def test_a_mistake_names_its_file_and_line(simulate, tmp_path, old, new, line, fix):
    (tmp_path / "game.toml").write_text(SLOT.replace(old, new), encoding="utf-8")
    message = simulate.error("--game", "game.toml")
    assert f"game.toml:{line}:" in message
    assert fix in message


@pytest.mark.parametrize("content", [
    b"", b"format = 1\n", b"PK\x03\x04", bytes(range(256)), b"a = " + b"[" * 100_000, b"a" + b".a" * 100_000 + b" = 1",
], ids=["empty", "no game", "workbook", "binary", "deep lists", "deep keys"])
def test_a_file_that_is_no_game_is_refused(simulate, tmp_path, content):
    (tmp_path / "game.toml").write_bytes(content)
    assert "game.toml" in simulate.error("--game", "game.toml")


def test_a_folder_and_an_endless_file_are_refused(simulate):
    assert "path of a game file" in simulate.error("--game", ".")
    assert "limit" in simulate.error("--game", "/dev/zero")
