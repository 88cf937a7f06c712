"""What is done for speed gives the answers that the rules give without it."""

from collections import Counter
from dataclasses import replace
from random import Random

from counterfire.games.tank_aces.rules.sight import BLOCKED, CLEAR, CONCEALED, sight
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import Smoke
from tests.tank_aces.table import built_in_terrain, table


class EveryScreen:
    """Stands in for the index: it leaves nothing out, and spares no line from being traced."""

    def __init__(self, ground):
        self.screens = [feature for feature in ground.features if feature.terrain.sight != "clear"]

    def between(self, *_):
        return self.screens, []


def test_sight_is_what_tracing_every_line_through_every_screen_gives():
    battle = table("sherman-75 10,40 0; sherman-75 24,24 0", terrain=built_in_terrain("crossroads")).battle
    plain, ground = battle.copy(), battle.setting.ground
    plain.setting = replace(battle.setting, ground=replace(ground, screens=EveryScreen(ground)))
    luck, found = Random(1), Counter()
    for _ in range(500):
        pair = [battle.teams[name].standing((luck.randrange(4800), luck.randrange(4800)), 0) for name in ("a1", "b1")]
        for looker, target in (pair, pair[::-1]):
            found[seen := sight(battle, looker, target)] += 1
            assert seen == sight(plain.copy(), looker, target), (looker.at, target.at)
    assert all(found[seen] > 50 for seen in (CLEAR, CONCEALED, BLOCKED))


def test_guns_are_laid_afresh_when_smoke_or_night_falls():
    game = table("sherman-75 24,20 0")
    battle, volley = game.battle, Volley("allies", ("a1",), "b1")
    in_the_open = volley.guns(battle)[0].to_hit.needed
    battle.smoke = (Smoke("axis", (2400, 1500), 100),)
    assert volley.guns(battle)[0].to_hit.needed == in_the_open + 1
    battle.light = "night"
    assert not volley.guns(battle), "it has not rolled for how far it sees"
