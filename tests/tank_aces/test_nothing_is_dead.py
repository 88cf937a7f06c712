"""Every ability and every option changes something on a built-in table."""

import pytest

from counterfire.api import catalogue
from counterfire.api.scenario import settle_options
from counterfire.games.tank_aces import set_up
from counterfire.games.tank_aces.abilities import abilities, chains
from counterfire.games.tank_aces.title import TITLE
from tests.tank_aces.table import Game, built_in_terrain, table

ACE = "sherman-75 24,30 0 ace confident-veteran"
SPARE = "; stuart 4,46 0 weapons"
SHOT = "fire a1; at b1"
EDGES = "mark 24,30; mark 10,10; mark 20,10; mark 38,10"


def at(held, ours=ACE, enemy="panzer-iv-h 24,16 180", ground="minefields", **more):
    """A Veteran ace has the company commander's own re-rolls at their longest reach."""
    game = table(ours + SPARE, enemy, abilities=held, terrain=built_in_terrain(ground), **more)
    game.dice.lenient = True
    return game


def attempt(game, *orders):
    """Gives each order that is legal. An order is its choices, or its choices and their dice."""
    for order in orders:
        choices, *dice = [order] if isinstance(order, str) else order
        if not game.look(choices).refusal:
            game.dice.faces[:] = dice
            for choice in choices.split("; "):
                game.match.play(choice)
            game.dice.faces.clear()
    return game


def begun(held, *orders):
    """Scrapyard, with these orders given as soon as they can be, and otherwise `end` or the first choice."""
    game = Game.start("scrapyard-500", abilities=held, terrain=built_in_terrain("minefields"))
    game.play(EDGES, 3, 6, 1).play("area south")
    game.dice.faces += [6, 1] * 9
    wishes = list(orders)
    while not game.battle.played:
        wish = next((wish for wish in wishes if not game.look(wish).refusal), "")
        wishes = [other for other in wishes if other != wish]
        for choice in (wish or ("end" if "end" in game.choices else game.choices[0])).split("; "):
            game.match.play(choice)
    return game.battle


def next_turn(held, *orders, dice=(), **more):
    """The Allies' next turn begins."""
    game = attempt(at(held, step="movement", **more), *orders).next_turn()
    while "next" not in game.choices:
        game.play("end")
    return attempt(game, ("next", *dice))


def our_shot(ours=ACE, **more):
    return lambda held: [odds.chances for odds in at(held, ours, **more).look(SHOT).odds]


def his_shot(*orders):
    def odds(held):
        game = attempt(at(held, ACE, "panzer-iv-h 24,12 180", step="movement"), *orders)
        return game.next_turn().play("end").odds("fire b1; at a1")

    return odds


def reaches(*orders, ours="sherman-75 24,30 180 ace", **more):
    return lambda held: attempt(at(held, ours, **{"step": "movement"} | more), *orders)["a1"].at


def gets_through(to, ours=ACE):
    return lambda held: at(held, ours, "panther 44,4 180", step="movement").odds(f"move a1; to {to}")["gets through"]


def ambush(team, y):
    def shots(held):
        game = at(held, "cromwell 44,46 0 ace", f"stuart 24,{y} 180", step="starting")
        attempt(game, f"ambush {team}; face 0; to 24,44; go")
        while game.battle.step in ("starting", "movement"):
            game.play("end")
        return attempt(game, (f"fire {team}; at b1; go", 6)).events("fires")

    return shots


def second_ambush(held):
    game = attempt(at(held, step="starting"), "ambush x5; to 24,44; go").next_turn().next_turn()
    return attempt(game, "ambush x5; to 24,44; go")["x5"].where


def inspired_shot(held):
    game = at(held, f"{ACE}; sherman-75 20,30 0", "stuart 24,18 180; stuart 5,18 180")
    return attempt(game, (f"{SHOT}; go", 6, 1, 1, 6)).odds("fire a2; at b2")


def over_the_bridge(held):
    load = "bridge" * ("weve-got-a-bridge-for-that" in held)
    game = attempt(at(held, f"sherman-75 14.2,37 90 ace {load}", ground="river"), ("lay a1", 6)).next_turn().next_turn()
    return [odds.chances for odds in game.look("move a1; to 20,37").odds]


def hand(order):
    edges = {"allies": ["ammo-dump"], "axis": ["armour-plates"]}
    return lambda held: attempt(at(held, step="starting", edges=edges), order).battle.hands["allies"].edges.value


def sight_at_night(held):
    game = at(held, "cromwell 24,30 0", step="movement", light="night")
    return attempt(game, ("end", 1, 6))["a1"].sees


BAILED = f"{ACE}; sherman-75 20,30 0 bailed; sherman-75 28,30 0 bailed"
OUTCOMES = {
    "forged-by-fire": lambda held: next_turn(held, ours=BAILED, dice=[1, 6, 1, 6]).fate("a3"),
    "shielded-by-courage": his_shot("move a1; to 24,26; go"),
    "inspiring-commander": inspired_shot,
    "birth-of-the-legend": his_shot(),
    "just-needs-a-few-tweaks": reaches("move a1; to 24,46; go"),
    "location-location-location": reaches(("relocate", 6), "move a1; to 24,34; go", step="shooting"),
    "punch-it": reaches("move a1; to 24,40; go", ("punch", 6), "move a1; to 24,44; go"),
    "speed-demon": reaches("move a1; dash; to 3,37; go", ours="sherman-75 28,39 180 ace"),
    "cloak-of-darkness": lambda held: begun(held, "hold a2").teams["a2"].at,
    "brightest-before-the-dawn": lambda held: begun(held, "fog").light,
    "night-rider": reaches("move a1; to 24,42; go", ours="sherman-75 24,30 180", light="night"),
    "night-owl": sight_at_night,
    "the-element-of-surprise": ambush("x1", 35),
    "did-you-expect-this": ambush("x3", 24),
    "hit-and-run": ambush("x5", 24),
    "bushwacked": second_ambush,
    "engineer-training": gets_through("24,18", "sherman-75 24,25 0 ace"),
    "weve-got-a-bridge-for-that": over_the_bridge,
    "aint-nothin-but-a-thing": gets_through("24,18", "sherman-75 24,25 0 ace"),
    "engineer-company": lambda held: begun(held, "minefield; to 24,34; go").works,
    "flexible-fighter": hand(("trade ammo-dump", 1, 3)),
    "force-their-hand": hand("exchange ammo-dump axis"),
    "taking-the-edge": lambda held: begun(held, "pull").markers,
    "winds-of-fate": lambda held: begun(held).hands["allies"].size,
    "prior-experience": our_shot(),
    "spray-and-pray": our_shot(f"{ACE} moved"),
    "lend-a-hand": our_shot(),
    "teamwork": our_shot(),
    "number-cruncher": our_shot("sherman-75 24,42 0 ace", enemy="stuart 24,4 180"),
    "easy-math": our_shot(enemy="panzer-iv-h 17,17 180"),
    "time-to-think": our_shot(),
    "problem-solver": our_shot(),
    "make-it-work": gets_through("14,32", "sherman-75 20,32 270 ace"),
    "resourceful": his_shot(),
    "i-know-a-guy-who-knows-a-guy": his_shot(),
    "custom-ammo": our_shot(),
}


@pytest.mark.parametrize("ability", abilities())
def test_each_ability_changes_an_outcome_beyond_what_its_chain_gave_before(ability):
    chain = next([own.id for own in chain] for chain in chains() if ability in [own.id for own in chain])
    before, outcome = chain[: chain.index(ability)], OUTCOMES[ability]
    assert outcome(before) != outcome([*before, ability])


def as_played(content, options):
    setting = set_up.make_setting(content, settle_options(TITLE, content, options))
    teams = [(unit.seat, unit.type.name, unit.rating) for unit in setting.units.values()]
    switches = setting.light, setting.turn_limit, setting.tactical_edges, setting.open_edges, setting.standing_orders
    return repr((teams, setting.ground.box, [own.region.corners for own in setting.ground.features], switches))


@pytest.mark.parametrize("name", ["scrapyard-500", "dust-up", "out-of-the-fog"])
def test_each_value_of_each_option_gives_another_battle(name):
    content = catalogue.built_in(f"tank-aces/{name}").content | {"values": TITLE.values()}
    for option in TITLE.options(content):
        values, needs = option.values[:12], dict([option.needs] if option.needs else [])
        assert len({as_played(content, needs | {option.key: value}) for value in values}) == len(values), option.key
