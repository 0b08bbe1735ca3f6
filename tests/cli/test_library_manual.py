"""The examples of docs/library.md are those that the build compiles and runs."""

import re
import textwrap


def test_each_example_is_in_the_tour(root):
    examples = re.findall(r"```cpp\n(.*?)```", (root / "docs" / "library.md").read_text(), re.DOTALL)
    tour = (root / "examples" / "tour" / "tour.cpp").read_text()
    assert examples
    for example in examples:
        assert textwrap.indent(example, "  ") in tour
