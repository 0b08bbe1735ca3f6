"""Every command's JSON fits the published schema."""

import json
import re

import jsonschema
import pytest

COMMANDS = [
    "--game slot --rounds 1e4",
    "--game slot-lines --rounds 1e4",
    "--game roulette --rounds 1 --against roulette-european",
    "--game craps --rounds 1e6 --shard 2/2 --checkpoint half.state --seed 1",
    "exact --game slot-ways",
    "exact --game slot-stepper --every-win --symbol-effects",
    "compare slot slot-stepper craps",
    "tune --game slot-ways --target rtp=90%,92% --save tuned.toml",
    "exact --game slot-hold",
    "exact --game slot-meter",
    "exact --game craps",
    "exact --game roulette-french",
    "play --game slot-ways --rounds 20",
    "export --game slot --books 1000 --to upload",
    "play --game craps --script -",
    "session --game roulette --strategy martingale --bankroll 7 --goal 9 --sessions 200",
    "session --game craps --strategy flat --strategy paroli --max-rounds 5 --sessions 200",
    "session --game slot-anywhere --bet buy --max-rounds 3 --sessions 50",
    "play --game craps --strategy pass-odds --max-shooters 1",
    "audit {data}/logs/spins.csv --game roulette-european --by table",
    "audit {data}/logs/throws.txt --game craps",
    "audit {data}/logs/slot-rounds.csv --game slot-lines",
    "merge {data}/../tests/saved/craps-format-1.state",
    "bench --threads 1 --seconds 0.001",
    "list",
    "list --game craps",
]


def unnamed_fields(schema, report):
    """The schema lets a later release add fields, so it would pass these."""
    named = {"name", *schema["properties"], *schema["$defs"]["findings"]["properties"]}
    sections = {re.sub(r"_\d+$", "", key) for part in [report, *report.get("parts", [])] for key in part}
    return (sections - named) | (report.get("run", {}).keys() - schema["properties"]["run"]["properties"].keys())


@pytest.fixture
def validator(root):
    schema = json.loads((root / "data" / "report.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.heavy
def test_reports_fit_the_schema(simulate, root, validator, command):
    words = [word.format(data=root / "data") for word in command.split()]
    report = simulate.json(*words, status=None, input="bet pass 10\nbet come 5\nroll 3 4\n")
    validator.validate(report)
    assert unnamed_fields(validator.schema, report) == set()


def test_the_schema_names_all_that_the_pinned_reports_hold(root, validator):
    reports = [json.loads(path.read_text()) for path in (root / "tests/pinned/reports").glob("*.json")]
    assert reports and set().union(*(unnamed_fields(validator.schema, report) for report in reports)) == set()


@pytest.mark.parametrize("spoil", [
    lambda report: report["run"].update(seed=1),
    lambda report: report["metrics"]["rtp"].update(interval=[0]),
    lambda report: report["checks"][0].update(p_value=None),
    lambda report: report["convergence"][0].pop("rtp"),
    lambda report: report.update(extra=1),
])
def test_the_schema_refuses_a_wrong_report(simulate, validator, spoil):
    report = simulate.json("--game", "slot", "--rounds", 1000, "--seed", 1)
    spoil(report)
    assert not validator.is_valid(report)
