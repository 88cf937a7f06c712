"""Test and Make it fair, through the routes that both editions have."""

import json
import re

from counterfire.api import catalogue
from counterfire.lab.plan import make_plan
from counterfire.lab.playing import play
from tests.browser_edition.test_host import in_a_loop, profile

__all__ = ["profile"]


async def post(tab, path, **body):
    answer = await tab.host.request("POST", f"/api/testing{path}", "application/json", json.dumps(body).encode())
    return answer.status, json.loads(answer.body)


@in_a_loop
async def test_a_test_plays_the_labs_own_games_batch_by_batch_and_refuses_what_it_cannot_do(profile):
    tab, key = await profile.new_tab(), "air-assault/allied-vip"
    tab.may_think.set()
    assert dict((await tab.get("/lab")).headers)["location"] == "/lab/test"
    _, started = await post(tab, "", scenario=key, seed=3)
    assert (started["played"], started["result"]) == (0, None)
    for _ in range(2):
        _, shown = await post(tab, f"/{started['id']}/batch")
    plan = make_plan(catalogue.built_in(key), shown["played"], 3)
    games = [play(plan.spec(number)) for number in range(plan.games)]
    assert plan.games > 1
    assert shown["result"]["sides"][0]["value"] == sum(bool(game.winners) for game in games) / plan.games
    assert shown["result"]["draws"] == 0

    hexes = [
        cell for shape in shown["heat"]["stood"] if "seat-0" in shape["style"] for cell in shape["path"].split("Z")
    ]
    corners = [re.findall(r"(-?[\d.]+) (-?[\d.]+)", cell)[-6:] for cell in hexes if cell]
    centres = {tuple(round(sum(map(float, along)) / 6) for along in zip(*own, strict=True)) for own in corners}
    assert centres == {(x, y) for game in games for seat, x, y, _ in game.stood if seat}

    assert (await post(tab, "/0123456789ab/batch"))[0] == 410
    assert (await post(tab, "", scenario="own/none.toml"))[0] == 422
    assert (await post(tab, "", scenario=key, dial="morale"))[0] == 422
    assert (await tab.get(f"/api/testing/{started['id']}/scenario.toml")).status == 422
