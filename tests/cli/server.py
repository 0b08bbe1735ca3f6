"""Starts `simulate serve` on a free loopback port, and talks to it."""

import http.client
import itertools
import json
import random
import re
import signal
import subprocess


def slot_that_is_slow_to_solve():
    chance = random.Random(1)
    reels = [chance.choices("ABCDW", k=30) for _ in range(5)]
    lines = chance.sample([list(line) for line in itertools.product(range(1, 5), repeat=5)], 100)
    pays = "".join(f"{name} = {{ 3 = {i + 1}, 4 = {7 * i + 5}, 5 = {31 * i + 23} }}\n" for i, name in enumerate("ABCD"))
    return (f'format = 1\ngame = "slot"\nrows = 4\nwild = {{ symbol = "W" }}\nreels = {json.dumps(reels)}\n'
            f"lines = {lines}\n[pays]\n{pays}")


class Server:
    def __init__(self, simulate, *options):
        self.simulate = simulate
        self.port = 0
        self.restart(*options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def restart(self, *options):
        """Starts a server that has stopped, on the same port."""
        command = self.simulate.command("serve", "--port", self.port, *options)
        self.process = subprocess.Popen(command, cwd=self.simulate.folder, stdout=subprocess.PIPE, text=True)
        self.address, port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline()).group(0, 1)
        self.port = int(port)

    def stop(self):
        with self.process:
            self.process.send_signal(signal.SIGINT)
            try:
                assert self.process.wait(timeout=30) == 128 + signal.SIGINT
            finally:
                self.process.kill()

    def send(self, path, fields=None, headers=None, method=None, body=None):
        """The response, unread. Closing it hangs up."""
        body = body if fields is None else json.dumps(fields)
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Content-Type": "application/json", "Connection": "close", **(headers or {})}
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        return connection.getresponse()

    def api(self, route, fields=None, status=200, **options):
        response = self.send("/api/1/" + route, fields, **options)
        text = response.read()
        assert response.status == status, text
        return json.loads(text)

    def error(self, route, fields=None, status=400, **options):
        return self.api(route, fields, status, **options)["error"]

    def start(self, **fields):
        """A run's first message, and the response that holds the rest."""
        response = self.send("/api/1/runs", fields)
        assert response.status == 200, response.read()
        return json.loads(response.readline()), response
