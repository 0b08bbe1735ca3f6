"""The package as it is installed: its libraries, its documentation and its examples."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import longrun
import pytest

# Every Linux system has these, so a wheel leaves them out.
SYSTEM_LIBRARIES = r"ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z|expat)\.so.*"


def test_it_carries_its_libraries_and_its_types(root):
    folder = Path(longrun.__file__).parent
    assert root not in folder.parents
    assert (folder / "py.typed").exists() and (folder / "_native.pyi").exists()
    listing = subprocess.run(["ldd", longrun._native.__file__], capture_output=True, text=True, check=True).stdout
    outside = [name for name, path in re.findall(r"(\S+) => (\S+)", listing) if "longrun.libs" not in path]
    assert [name for name in outside if not re.fullmatch(SYSTEM_LIBRARIES, name)] == []


def test_the_stub_matches_the_native_module():
    stub = (Path(longrun.__file__).parent / "_native.pyi").read_text()
    native = longrun._native
    names = {name for each in (native, native.Definition, native.Report, native.BatchReader) for name in vars(each)}
    assert set(re.findall(r"(?:def|class) (\w+)", stub)) == {name for name in names if not name.startswith("_")}


def test_everything_public_has_a_docstring():
    things = [getattr(longrun, name) for name in longrun.__all__]
    things += [member for thing in things if inspect.isclass(thing) for name, member in vars(thing).items()
               if not name.startswith("_") and member is not None]
    assert [thing for thing in things if not thing.__doc__] == []
    assert doctest.testmod(longrun) == (0, 3)


@pytest.mark.parametrize("command", ["run", "exact", "rounds", "export", "session", "audit", "tune", "compare"])
def test_it_has_the_programs_options(simulate, command):
    flags = re.findall(r"^ +--([a-z-]+)", simulate(command, "--help").stdout, re.M)
    options = {flag.replace("-", "_") for flag in flags}
    functions = [getattr(owner, command) for owner in (longrun, longrun.Game) if hasattr(owner, command)]
    parameters = {name for function in functions for name in inspect.signature(function).parameters}
    if command == "rounds":
        parameters |= {"events", *inspect.signature(longrun.Game.events).parameters}
    # These belong to `load`, to `replace` and to the report.
    elsewhere = {"game", "encoding", "set", "format", "output", "all_outcomes", "help", "version"}
    assert options and options - parameters <= elsewhere


@pytest.mark.parametrize("name, words, file", [
    ("three_games", "exactly 488/495, pass", "three-games.png"),
    ("strategy_sweep", r"2 +7 +\d+\.\d\d% +\d+\.\d\d%", "."),
    ("tune_slot", r"rtp 92%\nReturn +95\.9513%", "par-sheet-0.92.xlsx"),
])
def test_the_examples_run(root, name, words, file):
    result = subprocess.run([sys.executable, root / f"examples/python/{name}.py"], capture_output=True, text=True)
    assert re.search(words, result.stdout) and Path(file).exists(), result.stdout + result.stderr


def test_the_manuals_code_runs(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S)
    assert blocks
    exec("\n".join(blocks), {})
