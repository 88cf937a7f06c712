"""Test and Make it fair, in both editions. The page asks for one batch of games at a time, and so can stop."""

import asyncio
from dataclasses import dataclass
from functools import partial
from secrets import randbelow, token_hex
from typing import Annotated

import tomlkit
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import Field

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Label, Schema
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.services import AFTER_PEOPLE, BotWorkers, Services
from counterfire.hosts.web.templating import attachment, json_answer, templates
from counterfire.lab import balancing, panel, tryout
from counterfire.lab.balancing import Balancing
from counterfire.lab.pictures import Canvas
from counterfire.lab.plan import MOST_GAMES, MOST_SEED, GameSpec
from counterfire.lab.tryout import Tryout

_KEPT = 8
_SECONDS_A_BATCH = 0.8
"""So long at most does Stop, or a bot in somebody's game, wait for a worker."""
_LAST_SEED = MOST_SEED - balancing.SEEDS
_FORGOTTEN = "This test is no longer kept. Start it again."
_NO_WORKER = "The computer could not play these games. It may be short of memory. The scenario is unchanged."

router = APIRouter(include_in_schema=False)


class Start(Schema):
    scenario: Label
    dial: Label | None = None
    """Without one, it is a plain test."""
    seed: Annotated[int, Field(ge=0, le=_LAST_SEED)] | None = None


@dataclass(slots=True)
class _Run:
    work: Tryout | Balancing
    name: str
    canvas: Canvas
    games_a_batch: int = 1

    def shown(self) -> Json:
        if isinstance(self.work, Balancing):
            return panel.of_balancing(self.work)
        return panel.of_tryout(self.work) | {"heat": panel.heat_maps(self.work, self.canvas)}


async def _runs(request: Request) -> dict[str, _Run]:
    """The latest few, in memory only."""
    if not hasattr(request.app.state, "tests"):
        request.app.state.tests = {}
    runs: dict[str, _Run] = request.app.state.tests
    return runs


Runs = Annotated[dict[str, _Run], Depends(_runs)]


async def _run(test_id: str, runs: Runs) -> _Run:
    if test_id not in runs:
        raise HTTPException(410, _FORGOTTEN)
    runs[test_id] = runs.pop(test_id)
    return runs[test_id]


Run = Annotated[_Run, Depends(_run)]


@router.get("/lab/test")
def page(request: Request, own: OwnContent, scenario: str = "") -> Response:
    scenarios = own.all_scenarios()
    key = scenario or next(iter(scenarios))
    chosen = own.scenario(key)
    context = {"scenarios": scenarios | {key: chosen}, "key": key, "chosen": chosen}
    return templates.TemplateResponse(request, "lab/test.html", context)


@router.get("/api/testing/dials")
def dials(scenario: str, own: OwnContent) -> list[Json]:
    return [
        {"id": dial.id, "group": dial.group, "label": dial.label, "now": dial.says(dial.now), "note": dial.note}
        for dial in balancing.dials_of(own.scenario(scenario)).values()
    ]


@router.post("/api/testing")
def start(asked: Start, own: OwnContent, runs: Runs) -> Json:
    """Each run has new dice, so that a designer who edits and tests by turns does not tune to one run's luck."""
    source, seed = own.source(asked.scenario), randbelow(_LAST_SEED) if asked.seed is None else asked.seed
    scenario = source.scenario()
    work = Balancing(source, asked.dial, seed) if asked.dial else Tryout(scenario, seed)
    board = scenario.title.board(work.wanted(1)[0].start().match.state)
    canvas = Canvas("", board, scenario.title.analyst().grain)
    runs[test_id := token_hex(6)] = run = _Run(work, scenario.id.rpartition("/")[2], canvas)
    for old in list(runs)[:-_KEPT]:
        runs.pop(old, None)
    return {"id": test_id, **run.shown()}


@router.post("/api/testing/{test_id}/batch", dependencies=AFTER_PEOPLE)
async def batch(run: Run, services: Services) -> Response:
    work, workers, before = run.work, services.bot_pool, run.work.played
    if specs := work.wanted(run.games_a_batch * workers.at_once):
        answers = await _play(specs, workers)
        # Of two requests for the same games, the later adds nothing.
        if work.played == before:
            for game in (game for answer in answers for game in answer["games"]):
                work.add(game)
        seconds_a_game = sum(answer["seconds"] for answer in answers) / len(specs)
        run.games_a_batch = max(1, min(2 * run.games_a_batch, int(_SECONDS_A_BATCH / max(seconds_a_game, 0.01))))
    return json_answer(run.shown())


@router.post("/api/testing/{test_id}/more")
async def more(run: Run) -> Response:
    if isinstance(run.work, Tryout) and run.work.done:
        run.work.total = min(MOST_GAMES, run.work.total + tryout.GAMES)
    return json_answer(run.shown())


@router.get("/api/testing/{test_id}/scenario.toml")
def save(run: Run) -> Response:
    if not (isinstance(run.work, Balancing) and run.work.done):
        raise BadInput("No setting has been found yet.")
    text = tomlkit.dumps(run.work.data(run.work.setting))
    return attachment(text.encode(), f"{run.name}-fair.toml", "application/toml")


async def _play(specs: list[GameSpec], workers: BotWorkers) -> list[Json]:
    size = -(-len(specs) // workers.at_once)
    jobs = [workers.work_out(partial(tryout.play_batch, specs[at : at + size])) for at in range(0, len(specs), size)]
    try:
        # In a browser only the request's own task may wait for the worker, since it holds the storage.
        return await asyncio.gather(*jobs) if jobs[1:] else [await jobs[0]]
    except HTTPException:
        raise HTTPException(503, _NO_WORKER) from None
