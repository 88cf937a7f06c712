"""Installs the last commit with pip, from a wheel and from a git URL, and uses every public command and call.

Then uv installs the lowest version of each library that `pyproject.toml` allows, and all is used again.
Both fetch the libraries from the package index that they are set up for. Nothing else leaves the computer.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from tests.airstrike.test_tiled import layer, tmx
from tools.dev import uv

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
PLAYED = "winners result decisions digest"
KEYS = {
    "play airstrike/first-strike --seed 1 --bot red=random --option afterburners=off --record game.json": PLAYED,
    "replay game.json": PLAYED,
    "play raid.toml --seed 1": PLAYED,
    "play tank-aces/scrapyard-500 --bot allies=veteran": PLAYED,
    "play air-assault/allied-vip": PLAYED,
    "play air-power/village": PLAYED,
    "play duel/causeway": PLAYED,
    "simulate airstrike/first-strike --games 4 --seed 1 --bot red=random --option afterburners=off --workers 2 "
    "--report report.html": "games wins draws",
    "check raid.toml": "game kind",
    "map import valley.tmx --out valley.toml --default-terrain forest": "hexes",
    "check valley.toml": "game kind",
    "campaign standings results.csv --through-turn 3 --finale allies=7,axis=4": "campaign_points victory areas aces",
}
FROM_THE_AIR = "friendly-fire suppressed forced-back disrupted dispersed"
CHANCES = {
    "airstrike --attacker infantry:3 --attacker gev --target attack-copter --terrain town --landed": (
        "destroyed damaged unharmed"
    ),
    "tank-aces --attacker panther --target sherman-75 --range 12 --rating confident-trained --side --moved "
    "--concealed --ability prior-experience": "destroyed bailed unharmed",
    "air-assault --weapon mk-20 --target tank --skill 1": "destroyed",
    "air-power --attack-dice 7 --reaction 8D/6D --cover medium": FROM_THE_AIR,
    "air-power --attack-dice 8 --blind": FROM_THE_AIR,
}
STATUSES = {"play airstrike/nothing": 1, "odds airstrike --attacker bomber --target fighter-bomber": 1, "dance": 2}
STATUSES |= {"--help": 0, "simulate --help": 0, "play": 2}
SCRIPT = """
import pickle, random, counterfire, pyspiel
from counterfire.adapters import openspiel, pettingzoo
assert "site-packages" in counterfire.__file__
game = counterfire.new_game("airstrike/first-strike", seed=1, options={"afterburners": False})
assert game.waiting == [game.to_act] and game.preview(game.to_act, game.choices()[:1])["choices"]
try:
    game.play("nonsense")
    raise SystemExit("an illegal choice was played")
except counterfire.IllegalChoice:
    pass
while not game.over:
    assert game.view(game.to_act)["choices"] == game.choices()
    game.play(random.choice(game.choices()))
game.save("script.json")
assert counterfire.load("script.json").digest() == game.copy().digest() and isinstance(game.winners, list)
env = pettingzoo.env("airstrike/first-strike")
env.reset(seed=1)
assert env.last()[0]["action_mask"].any() and isinstance(openspiel.load("air-power/village"), pyspiel.Game)
assert pickle.loads(pickle.dumps(env)).unwrapped.game.digest() == env.unwrapped.game.digest()
game = pickle.loads(pickle.dumps(openspiel.load("air-assault/allied-vip")))
pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
state = game.new_initial_state()
assert str(pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))[1]) == str(state)
"""


def call(folder: Path, *command: str | Path, status: int = 0) -> str:
    done = subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=900, check=False
    )
    assert done.returncode == status, (command, done.stderr)
    assert "Traceback" not in done.stderr, (command, done.stderr)
    return done.stdout


def use_the_commands(folder: Path, program: Path) -> None:
    def answer(words: str) -> Any:
        return json.loads(call(folder, program, *words.split(), "--json"))

    assert {tuple(listed) for listed in answer("scenarios")} == {("id", "title", "seats")}
    for words, keys in KEYS.items():
        assert set(keys.split()) <= set(answer(words)), words
    for words, names in CHANCES.items():
        assert set(answer(f"odds {words}")["chances"]) == set(names.split()), words
    for words, status in STATUSES.items():
        call(folder, program, *words.split(), status=status)


def visit_the_server(folder: Path, python: Path) -> None:
    command: list[str | Path] = [python, "-m", "counterfire", "serve", "--host", "127.0.0.1", "--port", "0"]
    command += ["--data", "data", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = next(found[0] for line in server.stdout or () if (found := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=url.split("?")[0], trust_env=False, follow_redirects=True, timeout=60) as client:
                assert "The Causeway" in client.get(url).text
                for game in ("airstrike", "tank-aces", "air-assault", "air-power"):
                    page = client.post(f"/tour/games/{game}").raise_for_status()
                    for part in re.findall(r'(?:src|href)="(/(?:static|art)/[^"#]+)', page.text):
                        client.get(part).raise_for_status()
                client.post("/tour/campaign").raise_for_status()
                start = {"scenario": "airstrike/first-strike", "seat": "blue", "opponent": "regular", "name": ""}
                client.post("/games", data=start).raise_for_status()
                client.post("/content/upload", files={"files": ("map.tmx", tmx(layer()))}).raise_for_status()
                client.post("/content/values/airstrike/units/gev", data={"value.defence": "3"}).raise_for_status()
                for path in ("/lab", "/hosting", "/odds/airstrike", f"/print?scenario={start['scenario']}&paper=a4"):
                    client.get(path).raise_for_status()
        finally:
            server.terminate()


def try_out(folder: Path, requirement: str, lowest_of: Path | None = None) -> None:
    folder.mkdir()
    call(folder, sys.executable, "-m", "venv", "venv")
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    example = shutil.copytree(ROOT / "examples" / "duel", folder / "example")
    if lowest_of:
        # Only what uv is given directly is taken at its lowest, so it is given the project's own list.
        lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:", "--all-extras", "-r", lowest_of)
        call(folder, uv(), "pip", "install", "--python", python, *lowest)
    call(folder, python, "-m", "pip", "install", "--no-compile", requirement, example)
    shutil.copy(ROOT / "src/counterfire/games/airstrike/data/scenarios/first-strike.toml", folder / "raid.toml")
    shutil.copy(ROOT / "tests/campaign/fixtures/results.csv", folder)
    (folder / "valley.tmx").write_text(tmx(layer()), encoding="utf-8")
    use_the_commands(folder, python.with_name("counterfire"))
    call(folder, python, "-c", SCRIPT)
    visit_the_server(folder, python)
    print(f"From a {folder.name}: every command, the script, the adapters, the example game and the pages work.")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        call(folder, "git", "clone", ROOT, "clone")
        url = f"git+file://localhost{(folder / 'clone').as_uri().removeprefix('file://')}"
        try_out(folder / "git URL", f"counterfire[research] @ {url}")
        pip = next((folder / "git URL" / "venv").glob("*/pip3*"))
        call(folder, pip, "wheel", "--no-deps", folder / "clone")
        wheel = f"{next(folder.glob('*.whl'))}[research]"
        try_out(folder / "wheel", wheel)
        try_out(folder / "wheel with the lowest libraries", wheel, folder / "clone" / "pyproject.toml")


if __name__ == "__main__":
    main()
