"""The formats, and reports written to files."""

import csv
import json
import resource

import pytest

RUN = ("--game", "craps", "--rounds", "1e5", "--seed", 1)
ENDLESS = ("--game", "craps", "--rounds", "1e18")


def test_the_formats_agree(simulate, tmp_path):
    text = simulate(*RUN, "--output", "r.json", "--output", "r.CSV", "--output", "r.txt").stdout
    assert (tmp_path / "r.txt").read_text() == text
    report = json.loads((tmp_path / "r.json").read_text())
    with open(tmp_path / "r.CSV", newline="") as file:
        header, *rows = csv.reader(file, strict=True)
    assert header == ["part", "section", "name", "field", "value"]
    table = {(section, name, field): value for _, section, name, field, value in rows}
    assert len(table) == len(rows)

    for name, metric in report["metrics"].items():
        assert [float(table["metrics", name, f"interval_{end}"]) for end in ("low", "high")] == metric.pop("interval")
        for field, value in metric.items():
            assert type(value)(table["metrics", name, field]) == value
        assert metric.get("fraction", "") in text
    for section in ("outcomes", "checks"):
        for entry in report[section]:
            name = entry.pop("name")
            # People see a check under a label in words.
            assert entry.get("detail", name) in text
            for field, value in entry.items():
                assert type(value)(table[section, name, field]) == value
    assert f"{report['metrics']['rtp']['observed']:.4%}" in text
    assert table["report", "", "verdict"] == report["verdict"] == "pass"


def test_a_pipe_gets_the_report_alone(simulate):
    result = simulate(*RUN)
    assert result.stderr == ""
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize("path, fix", [("no/r.json", "create it"), ("r.xyz", ".json"), ("folder.json", "name a file")])
def test_a_bad_path_is_refused_before_the_run(simulate, tmp_path, path, fix):
    (tmp_path / "folder.json").mkdir()
    assert fix in simulate.error(*ENDLESS, "--output", "good.json", "--output", path)
    assert [entry.name for entry in tmp_path.iterdir()] == ["folder.json"]


def test_the_game_file_is_never_overwritten(simulate, tmp_path):
    (tmp_path / "game.txt").write_text('format = 1\ngame = "craps"\n')
    assert "overwrite" in simulate.error("--game", "game.txt", "--output", "./game.txt")


def test_a_file_is_replaced_whole_and_keeps_its_mode_and_link(simulate, tmp_path):
    target = tmp_path / "target.json"
    target.write_text("old")
    target.chmod(0o640)
    (tmp_path / "link.json").symlink_to("target.json")
    with open(target) as earlier_reader:
        simulate(*RUN, "--output", "link.json")
        assert earlier_reader.read() == "old"
    assert json.loads(target.read_text())["verdict"] == "pass"
    assert target.stat().st_mode & 0o777 == 0o640
    assert (tmp_path / "link.json").is_symlink()


@pytest.mark.heavy
def test_a_failed_write_keeps_the_old_file_and_still_prints_the_report(simulate, tmp_path):
    (tmp_path / "r.json").write_text("old")
    result = simulate(*RUN, "--output", "r.json", status=3,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "r.json" in result.stderr
    assert "PASS" in result.stdout
    assert {entry.name: entry.read_text() for entry in tmp_path.iterdir()} == {"r.json": "old"}


def test_a_full_standard_output_is_a_system_failure(simulate):
    with open("/dev/full", "w") as full:
        assert "standard output" in simulate.error(*RUN, status=3, stdout=full)
