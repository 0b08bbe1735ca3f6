"""simulate bench. No test depends on how fast anything is."""

import csv
import json
import signal
import subprocess
import time


def test_the_options_choose_the_rows_in_every_format(simulate, tmp_path):
    text = simulate("bench", "--generator", "stream", "--generator", "mt19937", "--isa", "scalar", "--threads", 2,
                    "--threads", 1, "--range", 37, "--seconds", 0.001,
                    "--output", "b.json", "--output", "b.csv", "--output", "b.html").stdout
    report = json.loads((tmp_path / "b.json").read_text())
    rows = report["throughput"]
    assert [(row["generator"], row.get("isa"), row["threads"]) for row in rows] == [
        (*generator, threads) for threads in (1, 2)
        for generator in [("pcg32", None), ("mt19937", None), ("stream", "scalar")]]
    assert report["run"] == {"range": 37, "seconds_per_rate": 0.001, "complete": True}
    cells = list(csv.reader((tmp_path / "b.csv").open()))
    page = (tmp_path / "b.html").read_text()
    for row in rows:
        assert ["", "throughput", row["name"], "draws_per_second", str(row["draws_per_second"])] in cells
        assert f"{row['words_per_second']:,}" in text
        assert f"{row['words_per_second']:,}" in page


def test_an_interrupt_gives_an_incomplete_report(simulate):
    with subprocess.Popen(simulate.command("bench", "--seconds", 3600, "--format", "json"),
                          stdout=subprocess.PIPE) as process:
        try:
            while process.poll() is None and not catches_interrupts(process):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
    assert (process.returncode, report["run"]["complete"]) == (130, False)


def catches_interrupts(process):
    with open(f"/proc/{process.pid}/status") as status:
        mask = next(line.split()[1] for line in status if line.startswith("SigCgt"))
    return int(mask, 16) >> (signal.SIGINT - 1) & 1
