"""Schemathesis against every route, pages and forms too, with links that work as well as made-up ones."""

import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import typer
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from counterfire.api import catalogue
from counterfire.engine import Json
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.web.app import create_app
from tests.campaign.browsing import report_form
from tests.web.server import Seated
from tools.trials.scripts import TWO_SIDED, own_server, script

LEFT_OUT = ("/hosting/webhook", "/hosting/address", "/hosting/sharing", "/campaigns/sharing", "/hosting/key", "/lab")
"""Posting to these would call a made-up address, listen on the network, lock the trial out, or start hours of work."""
_ENDINGS = "/(delete|links/.*|link|retire|merge|close|strike|resignation|stand-in)$|/log/.*/undo$"


def every_route(folder: Path) -> Json:
    """The published schema has only the table's routes, and says nothing of forms that are read field by field."""
    everything = FastAPI()
    with closing(Database(folder)) as database:
        for route in iter_route_contexts(create_app(database).routes):
            if (
                route.path
                and route.endpoint
                and (methods := list(route.methods or ()))
                and route.path != "/openapi.json"
            ):
                everything.add_api_route(route.path, route.endpoint, methods=methods, response_model=None)
    schema = everything.openapi()
    for path in LEFT_OUT:
        schema["paths"][path].pop("post")
    form = {"content": {"application/x-www-form-urlencoded": {"schema": _any_form()}}}
    for operations in schema["paths"].values():
        operations.get("post", {}).setdefault("requestBody", form)
    return schema


def _any_form() -> Json:
    likely = {name: {"anyOf": [{"const": str(value)}, {"type": "string"}]} for name, value in report_form().items()}
    others = ("name", "side", "ace", "number", "into", "opponent", "ability", "link", "key", "allies", "axis", "reason")
    value = {"anyOf": [{"enum": ["1", "2", "allies", "axis", "on"]}, {"type": "string"}]}
    return {"type": "object", "properties": likely | dict.fromkeys(others, value), "additionalProperties": False}


def real_values(client: Any) -> dict[str, list[Any]]:
    games = [Seated.upload(client, script(name, 0).record(20)) for name in TWO_SIDED]
    afar = Seated.new(client, opponent="friend")
    desk = client.post("/campaigns/solo").url.path.removesuffix("/players/1")
    client.post(f"{desk}/players/1/report", data=report_form())
    study = client.post("/lab", data={"scenario": TWO_SIDED[0], "games": 2}).url.path
    orders = [script(name, 0).orders[20] for name in TWO_SIDED]
    pages = [*(game.page for game in (*games, afar)), afar.invitation(), afar.watched_by(client).page]
    named = {"scenario": list(catalogue.files()), "name": list(catalogue.titles()), "opponent": ["person", "friend"]}
    return named | {
        "/games/": [page.removeprefix("/games/") for page in pages],
        "/c/": [desk.removeprefix("/c/")],
        "game_id": [games[0].page.removeprefix("/games/")],
        "campaign_id": re.findall(r"/campaigns/([\w-]+)/open", client.get("/campaigns").text),
        "study_id": [study.removeprefix("/lab/")],
        "seat": [order.seat for order in orders],
        "choices": [order.choices for order in orders],
        "game": [1, *catalogue.titles()],
        "kind": ["scenario", "overrides"],
        "paper": ["a4", "sheets", "slips", "report", "poster"],
        **{name: [1, 2] for name in ("revision", "player", "turn", "entry", "order")},
    }


def mix_in(schema: Json, real: dict[str, list[Any]]) -> None:
    """Real values get requests past the first check. Schemathesis also sends what the schema rules out."""
    for path, operations in schema["paths"].items():
        for parameter in (own for operation in operations.values() for own in operation.get("parameters", ())):
            name = (
                ("/c/" if path.startswith("/c/") else "/games/") if parameter["name"] == "link" else parameter["name"]
            )
            parameter["schema"] = {"enum": real[name]} if name in real else parameter["schema"]
    for body in schema["components"]["schemas"].values():
        for name in real.keys() & body.get("properties", {}).keys():
            anything = [body["properties"][name]] if name == "choices" else []
            body["properties"][name] = {"anyOf": [{"enum": real[name]}, *anything]}


def main(examples: int = 50, seed: int = 1) -> None:
    """What ends a game or a link has a second run to itself, so that it spoils nothing for the rest."""
    for selection in ("--exclude-path-regex", "--include-path-regex"):
        with own_server() as server, server.client() as client:
            schema = every_route(server.folder / "unused")
            mix_in(schema, real_values(client))
            (path := server.folder / "schema.json").write_text(json.dumps(schema), encoding="utf-8")
            command = [str(Path(sys.executable).with_name("schemathesis")), "run", str(path), "--url", server.url]
            command += ["--header", f"Authorization: Bearer {server.key}"]
            command += ["--checks", "not_a_server_error", "--max-examples", str(examples), "--seed", str(seed)]
            command += ["--phases", "coverage,fuzzing", "--request-timeout", "60", "--suppress-health-check", "all"]
            command += ["--warnings", "off", "--continue-on-failure", selection, _ENDINGS]
            if status := subprocess.run(command, cwd=server.folder, timeout=3600, check=False).returncode:
                sys.exit(status)


if __name__ == "__main__":
    typer.run(main)
