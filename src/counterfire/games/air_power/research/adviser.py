"""Air Power for the `veteran` bot: what each activated unit does, judged by the exchange of fire with what may lurk."""

from collections.abc import Iterator
from random import Random

from counterfire.bots import after, first_order
from counterfire.bots.adviser import Adviser, Idea
from counterfire.bots.exchange import total
from counterfire.engine import Secret, flow
from counterfire.engine.view import View
from counterfire.games.air_power.battle import Battle, Unit
from counterfire.games.air_power.research.firefight import Firefight
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.rules.activation import Act, Activation
from counterfire.games.air_power.rules.deployment import cover_places, hiding_places
from counterfire.space import plane
from counterfire.space.plane import Point

GUESSES = 2
LEAST_SHOT = 0.03
_SHORTLIST = 3
_RINGS = ((1.0, 12), (0.6, 8), (0.25, 5))
"""Shares of the move, and how many places to try at each."""


class AirPowerAdviser(Adviser[Battle]):
    def ideas(self, view: View[Battle], luck: Random) -> list[Idea]:
        battle, question = view.state, flow.decision(view.state)
        if isinstance(question, Activation):
            return [Idea(view.choices[:1])] if view.choices[0] == "done" else self._next_unit(view, luck)
        usual = first_order(self.regular, view, luck)
        if isinstance(question, Act) and isinstance(unit := question.piece(battle), Unit):
            lurking = [
                each for _ in range(GUESSES) for each in _lurking(self.guess(battle, unit.side, luck), unit.side)
            ]
            firefight = Firefight(battle, unit, question.group, lurking, 1 / max(1, GUESSES))
            return _actions(firefight, question, usual, luck) or [Idea(usual)]
        return [Idea(usual)]

    def _next_unit(self, view: View[Battle], luck: Random) -> list[Idea]:
        first = view.choices[:1]
        return [idea._replace(choices=first + idea.choices) for idea in self.ideas(after(view, first), luck)]

    def guess(self, seen: Battle, seat: str, luck: Random) -> Battle:
        """Hidden units go to any cover that they could have, and the Blinds share what is not yet seen."""
        battle, enemy = seen.copy(), seen.setting.enemy(seat)
        roster, side = battle.setting.roster, battle.setting.sides[enemy]
        hidden = [roster[name] for name in battle.armies[enemy].hiding]
        places = [hiding_places(battle, unit) or (battle.setting.objective.middle,) for unit in hidden]
        spots = [own[int(luck.random() * len(own))] for own in places]
        facing = battle.setting.forward(enemy)
        battle.hide(enemy, tuple(unit._replace(at=at, facing=facing) for unit, at in zip(hidden, spots, strict=True)))
        battle.holds[enemy] = Secret((enemy,), ())
        listed = iter([unit for unit in roster.values() if unit.side == enemy][len(side.units) :])
        loads = [tuple(next(listed) for _ in entry.units) for entry in side.blinds]
        loads = [load for load in loads if not any(unit.id in battle.units for unit in load)]
        loads.sort(key=lambda _: luck.random())
        blinds = [blind for blind in battle.blinds.values() if blind.side == enemy]
        for blind, load in zip(blinds, loads, strict=False):
            battle.put(blind._replace(units=Secret((enemy,), load)))
        return battle


def _lurking(world: Battle, side: str) -> Iterator[Unit]:
    enemy = world.setting.enemy(side)
    yield from (unit._replace(ambush=True) for unit in world.hidden[enemy].value or ())
    for blind in world.blinds.values():
        if blind.side == enemy:
            facing = world.toward_enemy(enemy, blind.at)
            yield from (unit._replace(at=blind.at, facing=facing) for unit in blind.units.value or ())


def _actions(firefight: Firefight, act: Act, usual: list[str], luck: Random) -> list[Idea]:
    """A unit that fires first may still move afterwards, so each shot is weighed with the best place to go."""
    battle, unit = firefight.battle, firefight.unit
    aims = [name for name, share in firefight.shots_from(unit.at).items() if share > LEAST_SHOT]
    if unit.id not in act.group.may_move:
        ideas = [Idea(_shot(battle, act, name, usual), firefight.prospects(unit.at, name)) for name in aims]
        return sorted(ideas, key=lambda idea: idea.choices[0] != usual[0])
    own = plane.read_point(usual[0].removeprefix("to "))
    tried = dict.fromkeys([*filter(None, [own]), *_places(battle, unit, act.group.allowance(unit), luck)])
    stay = [unit.at] * (unit.id not in battle.reserves)
    places = sorted([*stay, *tried], key=lambda at: -total(firefight.prospects(at)))
    legal = (at for at in places if at in stay or not act.why_not_go(battle, at))
    best = [at for _, at in zip(range(_SHORTLIST), legal, strict=False)]
    ideas = [
        Idea(["stay" if at in stay else f"to {plane.write_point(at)}"], firefight.prospects(at))
        for at in dict.fromkeys([*filter(None, [own]), *best])
    ]
    if aims:
        places.sort(key=lambda at: -total(firefight.prospects(at, aims[0])))
        refuge = next(at for at in places if at in stay or not act.why_not_go(battle, at))
        ideas = [*(Idea(_shot(battle, act, name, usual), firefight.prospects(refuge, name)) for name in aims), *ideas]
    return sorted(ideas, key=lambda idea: idea.choices[0] != usual[0])


def _shot(battle: Battle, act: Act, target: str, usual: list[str]) -> list[str]:
    """Whether to add a Wild Die is asked next."""
    return usual if usual[0] == f"target {target}" else [f"target {target}"]


def _places(battle: Battle, unit: Unit, allowance: int, luck: Random) -> Iterator[Point]:
    if unit.id in battle.reserves:
        yield from movement.farthest(battle, unit, allowance, 15)
        return
    ground, wheels = battle.ground, movement.on_wheels(unit)
    for share, count in _RINGS:
        spin = int(luck.random() * 360)
        for turn in range(count):
            if ground.holds(at := plane.step(unit.at, spin + 360 * turn // count, allowance * share - 2)):
                yield ground.farthest(unit.at, at, wheels, allowance) if share == 1 else at
    cover = [at for at in cover_places(ground, wheels) if plane.distance(unit.at, at) < allowance]
    yield from sorted(cover, key=lambda _: luck.random())[:8]
