"""The examples of docs/slot-mechanics.md, as a reader would run them."""

import re


def test_every_example_plays_and_pays(simulate, root, tmp_path):
    head, *examples = re.findall(r"```toml\n(.*?)```", (root / "docs" / "slot-mechanics.md").read_text(), re.DOTALL)
    assert len(examples) >= 8
    for example in examples:
        (tmp_path / "game.toml").write_text(head + example)
        report = simulate.json("--game", "game.toml", "--rounds", 3000, "--seed", 2)
        assert report["metrics"]["rtp"]["observed"] > 0, example
        assert not report.get("warnings"), example
