"""The examples of the pages on slots, as a reader would run them."""

import re
import textwrap


def test_every_example_plays_and_pays(simulate, root, tmp_path):
    head, *examples = re.findall(r"```toml\n(.*?)```", (root / "docs" / "slot-mechanics.md").read_text(), re.DOTALL)
    assert len(examples) >= 8
    for example in examples:
        (tmp_path / "game.toml").write_text(head + example)
        report = simulate.json("--game", "game.toml", "--rounds", 3000, "--seed", 2)
        assert report["metrics"]["rtp"]["observed"] > 0, example
        assert not report.get("warnings"), example


def test_the_first_games_are_solved_and_hold_the_claims_of_the_par_sheets_page(simulate, root, tmp_path):
    page = (root / "docs" / "slots.md").read_text()
    (tmp_path / "reels.csv").write_text(textwrap.dedent(re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0]))
    returns = []
    for example in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        (tmp_path / "game.toml").write_text(example)
        report = simulate.json("exact", "--game", "game.toml")
        assert not report.get("warnings"), example
        returns.append(report["metrics"]["rtp"]["fraction"])
    assert (returns[0], returns[-1]) == ("43/45", "7/8")

    [claims] = re.findall(r"```toml\n(.*?)```", (root / "docs" / "par-sheet.md").read_text(), re.DOTALL)
    game = (root / "data" / "games" / "slot-lines.toml").read_text()
    (tmp_path / "game.toml").write_text(re.sub(r"\[claims]\n.*\n", claims, game))
    assert [check["verdict"] for check in simulate.json("exact", "--game", "game.toml")["checks"]] == ["pass"] * 3
