"""The example of docs/strategies.md, as a reader would run it."""

import re
import shlex


def test_the_example_is_solved_exactly(simulate, root, tmp_path):
    page = (root / "docs" / "strategies.md").read_text()
    script, command = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("lua", "sh"))
    (tmp_path / "two-losses.lua").write_text(script)
    report = simulate(*shlex.split(command)[1:], "--sessions", 2000, "--seed", 1).stdout
    assert "PASS" in report
    assert re.search(r"Loss per unit wagered .* 5\.2632%", report)
