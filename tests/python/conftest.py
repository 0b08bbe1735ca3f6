"""These tests need the package to be installed, which scripts/check-python sees to."""

import pytest
from cli.conftest import root, simulate  # noqa: F401


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def assert_same(simulate):  # noqa: F811
    """Checks that a report is the one that the program gives for these arguments."""

    def check(report, *arguments):
        expected, found = simulate.json(*arguments, status=None), report.to_dict()
        expected.pop("execution", None)
        found.pop("execution", None)
        assert found == expected

    return check
