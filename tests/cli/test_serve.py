import contextlib
import email.utils
import json
import re
import signal
import socket
import time
from pathlib import Path

import openpyxl
import pytest

from server import Server, slot_that_is_slow_to_solve

ENDLESS = {"game": "slot", "rounds": "1e18"}
TWO_REELS = 'format = 1\ngame = "slot"\nreels = "{reels}"\npays.A.2 = 3\n'


@pytest.fixture
def server(simulate):
    with Server(simulate) as running:
        yield running


def messages(response):
    return [json.loads(line) for line in response]


def wait_for_report(server, run):
    for _ in range(600):
        response = server.send(f"/api/1/runs/{run}/report.json")
        report = json.load(response)
        if response.status != 409:
            return report
        time.sleep(0.05)
    pytest.fail("the run goes on")


def test_the_page_comes_whole_from_the_program(server, root):
    for file in (root / "cli/serve/page").iterdir():
        response = server.send("/" + file.name.replace("index.html", ""))
        assert response.read() == file.read_bytes()
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and not re.search(r"unsafe|\*|http", policy)


def test_every_built_in_game_is_offered_and_played(server, simulate):
    games = server.api("games")["games"]
    assert [game["name"] for game in games] == [game["name"] for game in simulate.json("list")["games"]]
    for game in games:
        assert server.api("games/" + game["name"])["rules"].startswith(game["title"])
        step = server.api("play", {"game": game["name"]})["told"][0]["scenes"][0]
        assert step["chance"] or step["faces"] or step["hands"]


def test_a_wheel_comes_with_its_layout(server):
    game = server.api("games/roulette-european")
    assert game["wheel"][:2] == [{"name": "0", "colour": "green"}, {"name": "32", "colour": "red"}]
    assert {"bet": "corner:17", "bins": ["17", "18", "20", "21"], "odds": 8} in game["layout"]


@pytest.mark.parametrize("game, bet", [("slot", ""), ("craps", "dont-pass"), ("roulette", "dozen:2")])
def test_batches_are_the_rounds_that_the_terminal_plays(server, simulate, game, bet):
    seed = str(2**64 - 1)
    first = server.api("play", {"game": game, "bet": bet, "seed": seed, "games": 30, "tell": 30})
    second = server.api("play", {"game": game, "bet": bet, "seed": first["seed"], "round": 31, "games": 70, "tell": 5})
    report = simulate.json("play", "--game", game, *(["--bet", bet] if bet else []), "--seed", seed, "--rounds", 100)
    told = [{key: story[key] for key in report["rounds"][0]} for story in first["told"] + second["told"]]
    assert told == report["rounds"][:30] + report["rounds"][-5:]
    assert first["wins"] + second["wins"] == report["totals"][0]["wins"]
    exact = server.api("exact", {"game": game, "bet": bet})
    assert exact["hit_frequency"] == report["metrics"]["hit_frequency"]["exact"]


@pytest.mark.parametrize("game", ["slot", "slot-stepper", "craps", "roulette-french"])
def test_a_run_gives_the_report_that_the_terminal_gives(server, simulate, game):
    started, response = server.start(game=game, rounds="600,000", seed=7)
    *_, progress, finished = messages(response)
    served = server.api(f"runs/{started['id']}/report.json")
    expected = simulate.json(*served["execution"]["command"].split()[1:])
    assert (expected["run"]["rounds"], expected["run"]["seed"]) == (600_000, "7")
    assert {**served, "execution": None} == {**expected, "execution": None}
    assert progress["convergence"] == [{"rounds": row["rounds"], "rtp": row["rtp"]} for row in expected["convergence"]]
    assert (finished["complete"], finished["verdict"]) == (True, expected["verdict"])
    assert server.api(f"runs/{started['id']}") == finished


def test_a_run_shows_progress_and_can_be_stopped(server):
    started, response = server.start(**ENDLESS)
    estimates = []
    while not estimates or estimates[-1]["rounds"] < 2_000_000:
        estimates = json.loads(response.readline())["convergence"]
    rounds = [estimate["rounds"] for estimate in estimates]
    assert rounds == sorted(set(rounds)) and rounds[0] == 16
    assert estimates[-1]["rtp"] == pytest.approx(8 / 9, abs=0.03)
    assert "no report yet" in server.error(f"runs/{started['id']}/report.csv", status=409)
    server.api(f"runs/{started['id']}/stop", {})
    assert messages(response)[-1]["complete"] is False
    report = server.api(f"runs/{started['id']}/report.json")
    assert report["run"]["rounds"] >= rounds[-1]
    assert f"--rounds {report['run']['rounds']} " in report["execution"]["command"]


def test_a_run_stops_when_its_page_has_gone(server):
    started, response = server.start(**ENDLESS)
    response.close()
    assert wait_for_report(server, started["id"])["run"]["complete"] is False


def test_work_in_hand_is_limited(server):
    runs = [server.start(**ENDLESS) for _ in range(2)]
    assert "stop one" in server.error("runs", ENDLESS, status=429)
    assert server.api("play", {"game": "slot"})["games"] == 1
    for started, response in runs:
        server.api(f"runs/{started['id']}/stop", {})
        messages(response)
    assert messages(server.start(game="slot", rounds=10)[1])[-1]["complete"]


def test_only_the_latest_reports_are_kept(server):
    runs = []
    for _ in range(17):
        started, response = server.start(game="roulette", rounds=1)
        messages(response)
        runs.append(started["id"])
    assert "run it again" in server.error(f"runs/{runs[0]}/report.json", status=404)
    assert server.api(f"runs/{runs[1]}/report.json")["run"]["rounds"] == 1


def test_ctrl_c_ends_the_server_and_its_runs(server):
    _, response = server.start(**ENDLESS)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(timeout=30) == 130
    response.close()


def test_no_request_opens_a_file(server, simulate, root):
    (simulate.folder / "mine").write_text((root / "data/games/slot.toml").read_text())
    (simulate.folder / "reels.csv").write_text("Reel 1,Reel 2,Reel 3\nA,A,A\nB,B,B\n")
    text = 'format = 1\ngame = "slot"\nreels = "reels.csv"\n[pays]\nA = { 3 = 5 }\n'
    (simulate.folder / "named.toml").write_text(text)
    for name in ["mine", "named.toml", str(simulate.folder / "named.toml")]:
        simulate("exact", "--game", name)
        for route in ["runs", "play", "exact", "games", "sheets"]:
            assert server.error(route, {"file": name})
            assert "unknown game" in server.error(route, {"game": name})
        assert "unknown game" in server.error("games/" + name)
        assert server.send("/" + name).status == 404
    assert "cannot name other files" in server.error("runs", {"text": text})


def test_a_followed_file_is_read_again_with_its_reels_and_lends_a_draft_no_other(simulate):
    reels, text = simulate.folder / "reels.csv", TWO_REELS.format(reels="reels.csv")
    (simulate.folder / "mine.toml").write_text(text)
    for name in ("reels.csv", "other.csv"):
        (simulate.folder / name).write_text("Reel 1,Reel 2\nA,A\nB,B\n")
    with Server(simulate, "--game", "mine.toml") as server:
        first = server.api("file")["file"]
        assert (first["path"], first["text"]) == ("mine.toml", text)
        assert server.api("exact", {"file": 1})["rtp"] == 3 / 4
        reels.write_text("Reel 1,Reel 2\nA,A\nB,B\nB,B\nB,B\n")
        assert server.api("file")["file"]["version"] != first["version"]
        assert server.api("exact", {"file": 1})["rtp"] == 3 / 16
        assert server.api("exact", {"text": text.replace("= 3", "= 8")})["rtp"] == 1 / 2
        for saved in (text + "rowz = 1", text):
            (simulate.folder / "mine.toml").write_text(saved)
            for name in ["other.csv", "./other.csv", simulate.folder / "other.csv", "mine.toml", "slot"]:
                assert "can name only" in server.error("exact", {"text": TWO_REELS.format(reels=name)})
        reels.unlink()
        assert "reels.csv" in server.error("play", {"file": 1})
        reels.write_text("Reel 1,Reel 2\nA,A\nB,B\n")
        assert server.api("file")["file"] == first


@pytest.mark.parametrize("name", ["reels.csv#A1:B3", "book.xlsx#Reels #1", "book.xlsx#'Reels #1'!A1:B3"])
def test_a_draft_may_name_the_sheets_and_ranges_that_the_file_names(simulate, name):
    rows = [["Reel 1", "Reel 2"], ["A", "A"], ["B", "B"]]
    (simulate.folder / "reels.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    book = openpyxl.Workbook()
    book.active.title = "Reels #1"
    for row in rows:
        book.active.append(row)
    book.save(simulate.folder / "book.xlsx")
    text = TWO_REELS.format(reels=name)
    (simulate.folder / "mine.toml").write_text(text)
    with Server(simulate, "--game", "mine.toml") as server:
        for saved in (text, "rowz = 1\n" + text):
            (simulate.folder / "mine.toml").write_text(saved)
            assert server.api("exact", {"text": text.replace("= 3", "= 8")})["rtp"] == 2


def test_the_version_of_a_refused_file_changes_with_the_reels_that_a_draft_would_read(simulate):
    (simulate.folder / "mine.toml").write_text("rowz = \n" + TWO_REELS.format(reels="reels.csv"))
    with Server(simulate, "--game", "mine.toml") as server:
        versions = []
        for stops in ["A,A\n", "A,A\nB,B\n"]:
            (simulate.folder / "reels.csv").write_text("Reel 1,Reel 2\n" + stops)
            versions += [server.api("file")["file"]["version"] for _ in range(2)]
    assert versions[0] == versions[1] != versions[2] == versions[3]


def test_a_request_for_an_earlier_version_is_refused(server, simulate):
    reels, text = simulate.folder / "reels.csv", TWO_REELS.format(reels="reels.csv#A1:B3")
    (simulate.folder / "mine.toml").write_text(text)
    reels.write_text("Reel 1,Reel 2\nA,A\nB,B\n")
    with Server(simulate, "--game", "mine.toml") as following:
        version = following.api("file")["file"]["version"]
        assert following.api("exact", {"file": 1, "version": version})["rtp"] == 3 / 4
        # Only a draft with a longer range reads the new row.
        reels.write_text("Reel 1,Reel 2\nA,A\nB,B\nB,B\n")
        for route in ["games", "play", "exact", "sheets", "runs"]:
            for asked, source in [(following, {"file": 1}), (following, {"text": text}), (server, {"text": text})]:
                assert "this version" in asked.error(route, {**source, "version": version}, 409)


def test_a_file_is_followed_only_if_one_can_be_read(server, simulate):
    assert server.api("file") == {"file": None}
    assert "follows no file" in server.error("play", {"file": 1})
    for name, words in [("absent.toml", "absent.toml"), ("slot", "is built in")]:
        assert words in simulate("serve", "--port", 0, "--game", name, status=2).stderr


def test_a_sheet_is_the_exact_report_and_names_the_claims_that_fail(server, simulate):
    text = 'format = 1\ngame = "slot"\nreels = [["A", "B"], ["A", "B"]]\npays.A.2 = 3\nclaims.rtp = "80%"\n'
    (simulate.folder / "mine.toml").write_text(text)
    sheet = server.api("sheets", {"text": text})
    assert {figure["name"]: figure["exact"] for figure in sheet["figures"]}["rtp"] == 3 / 4
    assert [claim["name"] for claim in sheet["failed_claims"]] == ["claim rtp=80%"]
    report = server.api(f"sheets/{sheet['id']}/report.json")
    assert report["metrics"] == simulate.json("exact", "--game", "mine.toml", status=1)["metrics"]


def test_a_pasted_script_is_played(server):
    script = "return { format = 1, play = function(game) return game:draw(4) == 1 and 3 or 0 end }"
    assert server.api("exact", {"script": script})["rtp"] == 3 / 4
    assert server.api("play", {"script": script, "games": 100, "seed": 1})["largest_win"] == 3


def test_play_until_a_feature_ends_at_the_first_round_that_has_one(server, simulate):
    rows = simulate("rounds", "--game", "slot-lines", "--seed", 5, "--rounds", 5000, "--feature", "free_spins").stdout
    played = server.api("play", {"game": "slot-lines", "seed": 5, "games": 5000, "until": "feature"})
    assert played["games"] == played["told"][0]["round"] == int(rows.splitlines()[1].split(",")[0])


def test_only_the_servers_own_host_and_origin_are_answered(server):
    for headers in [
        {"Host": "example.com"},
        {"Host": f"example.com:{server.port}"},
        {"Host": f"127.0.0.1.example.com:{server.port}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert "answers only" in server.error("games", status=403, headers=headers)
        assert "answers only" in server.error("play", {"game": "slot"}, status=403, headers=headers)
    own = {"Host": f"localhost:{server.port}", "Origin": f"http://localhost:{server.port}"}
    assert server.api("play", {"game": "slot"}, headers=own)["games"] == 1


def test_the_body_of_a_refused_request_is_not_taken_for_another(server):
    inner = f"GET /api/1/games HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"POST /api/1/play HTTP/1.1\r\nHost: x\r\nContent-Length: {len(inner)}\r\n\r\n".encode())
        assert b"403" in connection.recv(20)
        try:
            connection.sendall(inner.encode())
            rest = b"".join(iter(lambda: connection.recv(65536), b""))
        except ConnectionError:
            rest = b""
    assert b"200 OK" not in rest


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def reply_on(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


@pytest.mark.parametrize("start, status", [
    (b"GET /" + b"a" * 70_000, 431),
    (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 70_000, 431),
    (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 12_000, 431),
    (b"hello\r\n\r\n", 400),
], ids=["address", "one header", "many headers", "not HTTP"])
def test_a_bad_head_is_refused_without_waiting_for_its_end(server, start, status):
    with connect(server) as connection:
        connection.sendall(start)
        assert reply_on(connection).startswith(b"HTTP/1.1 %d " % status)


def test_slow_clients_hold_up_no_other_and_the_oldest_give_way(server):
    with contextlib.ExitStack() as stack:
        slow = [stack.enter_context(connect(server)) for _ in range(128)]
        for connection in slow:
            connection.sendall(b"GET /api/1/games?x HTTP/1.1\r\n")
        assert server.api("games")["games"]
        assert reply_on(slow[0]).startswith(b"HTTP/1.1 408 ")
        slow[-1].sendall(b"Host: localhost:%d\r\n\r\n" % server.port)
        assert reply_on(slow[-1]).startswith(b"HTTP/1.1 200 ")


def test_a_range_is_answered_with_the_whole_file_and_head_with_none_of_it(server, root):
    whole = (root / "cli/serve/page/main.js").read_bytes()
    for wanted in ["bytes=5-9", "bytes=0-1,4-5", "bytes=999999-", "lines=1"]:
        response = server.send("/main.js", headers={"Range": wanted})
        assert (response.status, response.read()) == (200, whole)
    with connect(server) as connection:
        connection.sendall(b"HEAD /m%%61in.js HTTP/1.1\r\nHost: localhost:%d\r\n\r\n" % server.port)
        reply = reply_on(connection)
    assert b"Content-Length: %d\r\n" % len(whole) in reply and reply.endswith(b"\r\n\r\n")


@pytest.mark.parametrize("method, path, allowed", [
    ("DELETE", "/api/1/games", "GET, HEAD, POST"), ("GET", "/api/1/play", "POST"), ("HEAD", "/api/1/runs", "POST"),
    ("POST", "/api/1/file", "GET, HEAD"), ("OPTIONS", "/", "GET, HEAD"), ("PUT", "/nothing", None),
])
def test_a_wrong_method_is_told_the_right_ones(server, method, path, allowed):
    response = server.send(path, {} if method == "POST" else None, method=method)
    assert (response.status, response.headers["Allow"]) == (405 if allowed else 404, allowed)


def test_every_reply_has_the_date(server):
    before = int(time.time()) - 1
    for response in [server.send("/"), server.send("/nothing"), server.start(game="slot", rounds=1)[1]]:
        date = email.utils.parsedate_to_datetime(response.headers["Date"])
        assert response.headers["Date"] == email.utils.format_datetime(date, usegmt=True)
        assert before <= date.timestamp() <= time.time()


@pytest.mark.parametrize("head, status", [
    ("GET / HTTP/1.1", 400),
    ("GET / HTTP/1.1\r\nHost: {host}\r\nHost: {host}", 400),
    ("GET http://{host} HTTP/1.1\r\nHost: x", 200),
    ("GET http://{host}/api/1/file?x HTTP/1.1\r\nHost: {host}", 200),
    ("GET http://x/ HTTP/1.1\r\nHost: {host}", 403),
    ("GET / HTTP/1.1\r\nHost: {host}\r\nExpect: 100-continue", 100),
    ("GET / HTTP/1.0\r\nHost: {host}\r\nExpect: 100-continue", 200),
])
def test_a_head_is_read_as_http_lays_down(server, head, status):
    with connect(server) as connection:
        connection.sendall((head + "\r\n\r\n").format(host=f"localhost:{server.port}").encode())
        assert reply_on(connection).startswith(b"HTTP/1.1 %d " % status)


def start_long_work(server, route):
    """The connection of a request that would take minutes, once the server has begun to read its body."""
    script = "return { format = 1, play = function(game) for _ = 1, 50000 do end return game:draw(2) end }"
    body = json.dumps({"script": script, "games": 10**5} if route == "play" else {"text": slot_that_is_slow_to_solve()})
    connection = connect(server)
    connection.sendall(f"POST /api/1/{route} HTTP/1.1\r\nHost: localhost:{server.port}\r\nExpect: 100-continue\r\n"
                       f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    go_on = b"HTTP/1.1 100 Continue\r\n\r\n"
    assert connection.recv(len(go_on)) == go_on
    return connection


@pytest.mark.parametrize("route", ["runs", "play"])
def test_long_work_is_abandoned_with_its_connection(server, route):
    with start_long_work(server, route) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert b"stopped, because its client closed" in reply_on(connection)


def test_ctrl_c_blames_no_request(server):
    with connect(server) as unread, start_long_work(server, "sheets") as solving:
        server.stop()
        assert [reply_on(each)[:12] for each in (unread, solving)] == [b"HTTP/1.1 503"] * 2


def test_it_listens_on_loopback_alone(server):
    sockets = [line.split() for line in Path(f"/proc/{server.process.pid}/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in sockets if row[1].endswith(f":{server.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_a_busy_port_is_a_clear_error(server, simulate):
    assert f"port {server.port}: it is in use" in simulate.error("serve", "--port", server.port, status=3)
    assert "0 to 65,535" in simulate.error("serve", "--port", 65536)


def test_bad_requests_are_refused_with_the_fix(server):
    assert "at most 4 MiB" in server.error("runs", {"text": "#" * (4 << 20)}, status=413)
    for headers, status in [
        ({"Transfer-Encoding": "chunked"}, 411),
        ({"Content-Encoding": "gzip"}, 415),
        ({"Content-Type": "text/plain"}, 415),
    ]:
        assert server.error("play", {}, status, headers=headers)
    assert server.error("nothing", status=404)
    assert server.error("runs/0/stop", {}, status=404)
    for body in ["", "{", "3", "[" * 100_000, '{"game": {"a": 1}}', b'{"game": "\xff"}']:
        assert "JSON object" in server.error("play", body=body)
    for route, fields, words in [
        ("play", {}, "either"),
        ("play", {"game": "slot", "bet": "red"}, "leave the bet empty"),
        ("play", {"game": "slot", "until": "featur"}, "did you mean 'feature'"),
        ("play", {"game": "slot", "gmes": 2}, "did you mean 'games'"),
        ("play", {"game": "slot", "games": 100_001}, "1 to 100,000"),
        ("play", {"game": "craps", "bet": "pas"}, "did you mean 'pass'"),
        *[("play", {"game": "blackjack", "choices": text}, "as in 3:1,0") for text in ["-1:0", "1,0", "1:0:0"]],
        ("runs", {"game": "slot", "rounds": -5}, "rounds cannot be"),
        ("runs", {"game": "slot", "seed": 2**64}, "write seed as text"),
        ("runs", {"game": "slot", "text": ""}, "either"),
        ("runs", {"text": 'format = 1\ngame = "roulette"\nzeros = 4'}, "pasted game:3"),
        ("runs", {"text": 'format = 1\ngame = "craps"\n[claims]\nrpt = "1"'}, "rpt"),
    ]:
        assert words in server.error(route, fields)
