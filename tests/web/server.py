"""A real server in a process of its own, and games on it."""

import os
import re
import subprocess
import sys
import time
from functools import cached_property
from secrets import token_urlsafe

import httpx

import counterfire


class Server:
    def __init__(self, folder, port=0, host="127.0.0.1", more=(), python=sys.executable):
        self.folder, self.port, self.host, self.more, self.python = folder, port, host, more, python

    def __enter__(self):
        options = ["--no-browser", "--host", self.host, "--port", str(self.port), "--data", str(self.folder)]
        command = [self.python, "-m", "counterfire", "serve", *options, *self.more]
        # A killed server cannot release its workers' locks, and Python would warn of it.
        quiet = os.environ | {"PYTHONWARNINGS": "ignore:resource_tracker"}
        self.process = subprocess.Popen(command, env=quiet, stdout=subprocess.PIPE, text=True, encoding="utf-8")
        self.said = ""
        while not (found := re.search(r"(?<=Counterfire is at )(http://127.0.0.1:(\d+)/)\S*", self.said)):
            line = self.process.stdout.readline()
            assert line, f"the server stopped after saying: {self.said}"
            self.said += line
        self.entrance, self.url, self.port = found[0], found[1], int(found[2])
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def key(self):
        return (self.folder / "host-key.txt").read_text(encoding="utf-8").strip()

    @cached_property
    def cookies(self):
        return httpx.get(self.entrance, trust_env=False, timeout=60).cookies

    def client(self, **settings):
        """The host's."""
        return self.guest(cookies=self.cookies, **settings)

    def guest(self, **settings):
        return httpx.Client(base_url=self.url, follow_redirects=True, trust_env=False, timeout=60, **settings)

    def restart(self):
        self.kill()
        return self.__enter__()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def record(tmp_path, *choices, scenario="airstrike/first-strike", seed=1):
    """Served games have secret seeds, so a test that must repeat uploads its game."""
    game = counterfire.new_game(scenario, seed=seed)
    for choice in choices:
        game.play(choice)
    game.save(tmp_path / "game.json")
    return tmp_path / "game.json"


class Seated:
    """One game, through the routes that the page calls."""

    def __init__(self, client, response):
        """From the answer that leads to its page, or from the page's address."""
        assert isinstance(response, str) or response.status_code == 303, response.text
        self.client, self.page = client, response if isinstance(response, str) else response.headers["location"]

    @classmethod
    def new(cls, client, seat="blue", opponent="person", **fields):
        form = {"scenario": "airstrike/first-strike", "seat": seat, "opponent": opponent, **fields}
        return cls(client, client.post("/games", data=form, follow_redirects=False))

    @classmethod
    def upload(cls, client, data, opponent="person"):
        parts = {"files": {"record": ("game.json", data)}, "data": {"opponent": opponent}}
        return cls(client, client.post("/games/upload", **parts, follow_redirects=False))

    def invitation(self):
        places = self.position()["company"]["places"].values()
        return next(f"/games/{place['invitation']}" for place in places if place["invitation"])

    def joined_by(self, client, name="Boris", invitation=None):
        form = {"once": token_urlsafe(), "name": name}
        return Seated(client, client.post(f"{invitation or self.invitation()}/join", data=form, follow_redirects=False))

    def watched_by(self, client):
        return Seated(client, f"/games/{self.client.get(f'/api{self.page}/table').json()['watch']}")

    def position(self):
        return self.client.get(f"/api{self.page}").json()

    def after_the_bot(self):
        deadline = time.monotonic() + 60
        while (position := self.position())["thinking"]:
            assert time.monotonic() < deadline, "the bot never moved"
            time.sleep(0.05)
        return position

    def post(self, route, *choices, **fields):
        position = self.position()
        body = {"seat": position["seat"], "revision": position["revision"], **({"choices": choices} if choices else {})}
        return self.client.post(f"/api{self.page}/{route}", json=body | fields)

    def record(self):
        return self.client.get(f"{self.page}/record").content
