"""Schemathesis against every route, pages and forms too, with links that work as well as made-up ones."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import typer
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from counterfire import catalogue
from counterfire.engine import Json
from counterfire.store.database import Database
from counterfire.web.app import create_app
from tests.tank_aces.campaign.browsing import report_form
from tests.web.server import Seated
from tools.trials.scripts import TWO_SIDED, own_server, script

LEFT_OUT = ("/hosting/webhook", "/hosting/sharing", "/campaigns/sharing", "/lab")
"""Posting to these would call a made-up address, listen on the network, or start hours of work."""
_ENDS_A_LINK = ("/delete", "/links/organiser")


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
    games = [
        Seated.upload(client, script(name, 0).record(20), who) for name in TWO_SIDED for who in ("person", "friend")
    ]
    pages = [*(game.page for game in games), games[1].invitation(), games[0].watched_by(client).page]
    desk = client.post("/campaigns/solo").url.path.removesuffix("/players/1")
    client.post(f"{desk}/players/1/report", data=report_form())
    orders = [order for name in TWO_SIDED for order in script(name, 0).orders[20:24]]
    return {
        "/games/": [page.removeprefix("/games/") for page in pages],
        "/c/": [desk.removeprefix("/c/")],
        "seat": sorted({order.seat for order in orders}),
        "choices": [order.choices for order in orders],
        "revision": [1, 2, 3, 4],
        "scenario": list(catalogue.files()),
        "opponent": ["person", "friend"],
        "name": list(catalogue.titles()),
        "player": [1, 2],
        "game": [1, *catalogue.titles()],
    }


def mix_in(schema: Json, real: dict[str, list[Any]]) -> None:
    """Each parameter is sometimes a real value, so that requests get past the first check."""
    for path, operations in schema["paths"].items():
        for parameter in (own for operation in operations.values() for own in operation.get("parameters", ())):
            name = parameter["name"]
            if name in ("link", "game_id") and not path.endswith(_ENDS_A_LINK):
                parameter["schema"] = {"type": "string", "enum": real["/c/" if path.startswith("/c/") else "/games/"]}
            elif name in real:
                parameter["schema"] = {"anyOf": [{"enum": real[name]}, parameter["schema"]]}
    for body in schema["components"]["schemas"].values():
        for name in real.keys() & body.get("properties", {}).keys():
            body["properties"][name] = {"anyOf": [{"enum": real[name]}, body["properties"][name]]}


def main(examples: int = 100, seed: int = 1) -> None:
    with own_server() as server, server.client() as client:
        schema = every_route(server.folder / "unused")
        mix_in(schema, real_values(client))
        (path := server.folder / "schema.json").write_text(json.dumps(schema), encoding="utf-8")
        command = [str(Path(sys.executable).with_name("schemathesis")), "run", str(path), "--url", server.url]
        command += ["--checks", "not_a_server_error", "--max-examples", str(examples), "--seed", str(seed)]
        command += ["--phases", "coverage,fuzzing", "--request-timeout", "60", "--suppress-health-check", "all"]
        command += ["--max-redirects", "5", "--continue-on-failure"]
        sys.exit(subprocess.run(command, cwd=server.folder, timeout=3600, check=False).returncode)


if __name__ == "__main__":
    typer.run(main)
