"""The cards beside the board: the score, Ogres' record sheets and standing orders."""

from collections import Counter
from dataclasses import replace

from counterfire.gamebase.scene import Button, Card, Fact, Offer
from counterfire.games.airstrike.rules import cruise, spoils, standing, victory
from counterfire.games.airstrike.scenario import Side
from counterfire.games.airstrike.state import Battle, Unit, type_of
from counterfire.games.airstrike.view.counters import face, symbol

_ORDERS = {
    standing.OVERRUNS: "Shoot back when the enemy enters your hex",
    standing.INTERCEPTION: "Intercept missiles",
    standing.BAIL_OUTS: "Pick where to bail out",
}


def score(battle: Battle) -> Card:
    facts = [Fact(side.name, _earnings(battle, side)) for side in battle.setting.scenario.sides]
    if battle.player_turn and not battle.result:
        facts.append(Fact("If it ended now", victory.victory_level(battle).name))
    return Card("Points", tuple(facts), "O-100")


def _earnings(battle: Battle, side: Side) -> str:
    types = battle.setting.values.units
    killed = (types[type_id] for loser, type_id in battle.lost if loser != side.id)
    deeds = Counter(kind.name + " squad" * kind.infantry for kind in killed)
    deeds.update(f"{types[type_id].name} off the map" for owner, type_id in battle.escaped if owner == side.id)
    deeds.update(f"taking {unit.name}" for unit in battle.force(side.id) if unit.captured)
    deeds.update(f"holding {goal.name}" for goal in side.objectives if victory.holds(battle, side.id, goal))
    deeds.update(f"wrecking {site.name}" for site in spoils.wrecked(battle, side.id))
    deeds.update(
        f"parts of {unit.name}" for unit in battle.enemies(side.id) if unit.ogre and unit.points < unit.type.points
    )
    listed = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in deeds.items())
    return f"{victory.points(battle, side.id)}" + (f" for {listed}" if listed else "")


def record_sheets(battle: Battle) -> list[Card]:
    return [
        replace(face(battle, unit).card, symbol=symbol(type_of(unit.id), unit.type))
        for unit in battle.units.values()
        if unit.ogre
    ]


def standing_orders(battle: Battle, seat: str) -> list[Card]:
    """Only the orders that this battle can call for."""
    enemies, own = battle.force(battle.opponent(seat)), battle.force(seat)
    wanted = {
        standing.OVERRUNS: not battle.setting.scenario.ramming or any(map(_overruns_from_the_air, enemies)),
        standing.INTERCEPTION: any(map(cruise.loaded, enemies)) or any(u.type.building and u.type.weapons for u in own),
        standing.BAIL_OUTS: any(unit.plane and unit.load for unit in own),
    }
    buttons = tuple(_switch(topic, (seat, topic) in battle.standing) for topic in _ORDERS if wanted[topic])
    return [Card("Standing orders for the enemy's turn", (), "OH-1", buttons=buttons)] if buttons else []


def _overruns_from_the_air(unit: Unit) -> bool:
    return unit.copter or (unit.plane and bool(unit.type.weapons))


def _switch(topic: str, on: bool) -> Button:
    offer = Offer((f"standing {topic} {'off' if on else 'on'}",))
    return Button(_ORDERS[topic], offer, "on: done for you" if on else "off: you are asked")
