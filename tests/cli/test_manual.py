"""The links of the manual, and the figures that its first lesson quotes."""

import re
import shlex

import pytest


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links(page):
    """The relative links, each as a path and an anchor."""
    targets = re.findall(r"]\(([^)\s]+)\)", prose(page))
    parts = (target.partition("#") for target in targets if "://" not in target)
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_resolves(root):
    pages = [*root.glob("*.md"), *root.glob("docs/*.md")]
    found = [(page, path, anchor) for page in pages for path, anchor in links(page)]
    assert len(found) > 100
    assert not [f"{page.name}: {path}#{anchor}" for page, path, anchor in found
                if not path.exists() or (anchor and anchor not in anchors(path))]


def test_the_index_lists_every_page(root):
    index = root / "docs" / "README.md"
    assert set(root.glob("docs/*.md")) - {path for path, _ in links(index)} == {index}


def test_the_lessons_commands_print_what_it_quotes(simulate, root):
    page = (root / "docs" / "first-steps.md").read_text()
    examples = re.findall(r"```sh\n(.*)\n```\n\n```text\n([^`]*)```", page)
    assert len(examples) == page.count("```sh") > 0
    for command, quoted in examples:
        printed = simulate(*shlex.split(command)[1:], status=int("FAIL" in quoted)).stdout
        for passage in quoted.split("...\n"):
            assert passage in printed, command
            printed = printed.split(passage, 1)[1] if passage else printed


@pytest.mark.heavy
def test_the_lessons_table_of_longer_runs_is_true(simulate, root):
    page = (root / "docs" / "first-steps.md").read_text()
    rows = re.findall(r"^\| ([\d,]+) \| (\S+%) \| (\S+ to \S+) \| (\S+%) \|$", page, re.MULTILINE)
    assert len(rows) == 4
    for rounds, rtp, interval, hits in rows:
        printed = simulate("--game", "slot", "--rounds", rounds, "--seed", 42).stdout
        assert re.search(rf"^Return +{rtp} +\S+ +{interval} ", printed, re.MULTILINE)
        assert re.search(rf"^Hit frequency +{hits} ", printed, re.MULTILINE)
