"""Planning a phase's moves on the ground together: from `regular`'s plan, each unit in turn looks for a better hex."""

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.bots.adviser import Idea
from counterfire.gamebase.bots.exchange import Stance, total
from counterfire.games.airstrike.bots import missions
from counterfire.games.airstrike.bots.front import Front
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.reach import Route
from counterfire.games.airstrike.rules.routes import routes
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex

PASSES = 2
HAZARD = 0.22
CROWDING = 0.6
COVER = 0.3
_URGE = 1.3
_LEAST_GAIN = 0.05

Order = list[str]


def manoeuvres(view: View[Battle], usual: list[str]) -> list[Idea]:
    """`regular`'s orders for this phase, and the same with better hexes for its ordinary moves."""
    battle, orders = view.state, _orders(view, usual)
    plain = {order[0][5:]: int(order[1][3:]) for order in orders if _is_plain(battle, order)}
    if orders[0] != ["end"] and not _is_plain(battle, orders[0]):
        return [Idea(orders[0])]
    special = [order for order in orders if order != ["end"] and not _is_plain(battle, order)]
    taken = {word for order in special for word in order[0].split()}
    movers = [battle.units[choice[5:]] for choice in view.choices if choice.startswith("move ")]
    plan = _Plan(battle, view.seat or "", [unit for unit in movers if _is_free(unit) and unit.id not in taken], plain)
    before = plan.front.exchange.prospects()
    for _ in range(PASSES):
        if not sum(plan.mend(unit) for unit in plan.movers):
            break
    moves = [[f"move {unit.id}", f"to {plan.hexes[unit.id]:04d}"] for unit in plan.movers if plan.moves(unit)]
    mended = _playable(view, [*moves, *special] or [["end"]], finish=not special)
    return [Idea(_playable(view, orders, False), before), Idea(mended or orders[0], plan.front.exchange.prospects())]


class _Plan:
    def __init__(self, battle: Battle, side: str, movers: list[Unit], start: dict[str, Hex]) -> None:
        self.battle, self.movers, self.front = battle, movers, Front(battle, side)
        self.hexes = {unit.id: start.get(unit.id, unit.hex) for unit in battle.force(side) if not unit.plane}
        self.options = {unit.id: self._options(unit) for unit in movers}
        for unit in movers:
            self.front.exchange.stances[unit.id] = self._crowded(unit, self.hexes[unit.id])

    def moves(self, unit: Unit) -> bool:
        return self.hexes[unit.id] != unit.hex

    def mend(self, unit: Unit) -> bool:
        exchange, now = self.front.exchange, self.hexes[unit.id]
        values = {
            hex_: total(exchange.with_stance(unit.id, self._crowded(unit, hex_))) for hex_ in self.options[unit.id]
        }
        best = max(values, key=values.__getitem__)
        if better := values[best] > values[now] + _LEAST_GAIN:
            self.hexes[unit.id], exchange.stances[unit.id] = best, self._crowded(unit, best)
        return better

    def _crowded(self, unit: Unit, hex_: Hex) -> Stance:
        """Sharing a hex invites spillover and bombs."""
        stance = self.options[unit.id][hex_]
        others = sum(there == hex_ and name != unit.id for name, there in self.hexes.items())
        return stance._replace(ground=stance.ground - CROWDING * others) if others else stance

    def _options(self, unit: Unit) -> dict[Hex, Stance]:
        battle, ways = self.battle, routes(self.battle, unit)
        goals = missions.goals(battle, unit)
        to_go = missions.travel(battle.map, unit.type.mode, goals) if goals else {}
        urge = _URGE * (2 if missions.wants_out(battle, unit) else 1)

        def ground(hex_: Hex) -> float:
            value = 2 * (hex_ in goals) - urge * to_go.get(hex_, missions.FAR) if goals else 0
            if not unit.copter and self.front.answered:
                value += COVER * (battle.map.kind(hex_).cover.get("infantry" if unit.type.infantry else "other", 1) - 1)
            risky = (hex_ in ways and Route(*ways[hex_]).hazard) or any(hex_ == cloud for cloud, _ in battle.clouds)
            return value - HAZARD * risky * self.front.exchange.worths[unit.id]

        reach = [*[unit.hex] * bool(unit.hex), *ChooseDestination((unit.id,)).destinations(battle)]
        quiet = [hex_ for hex_ in reach if hex_ == self.hexes[unit.id] or not _starts_fight(battle, unit, hex_)]
        found = {hex_: self.front.stance(unit, hex_)._replace(ground=ground(hex_)) for hex_ in quiet}
        return {self.hexes[unit.id]: Stance({}, {}, {}, -2 * missions.FAR * urge)} | found


def _is_free(unit: Unit) -> bool:
    """Ogres, carriers and garrisons have tasks that the exchange of fire knows nothing of."""
    return not (unit.plane or unit.ogre or unit.load or unit.aboard or unit.landed or unit.type.cruise_missile)


def _starts_fight(battle: Battle, unit: Unit, hex_: Hex) -> bool:
    return hex_ != unit.hex and hex_ in battle.stacks and bool(contested(battle, unit, hex_))


def _is_plain(battle: Battle, order: Order) -> bool:
    if len(order) != 2 or not (order[0].startswith("move ") and order[1].startswith("to ")):
        return False
    unit = battle.units.get(order[0][5:])
    return bool(unit and _is_free(unit) and not _starts_fight(battle, unit, int(order[1][3:])))


def _in_phase(battle: Battle, start: Battle) -> bool:
    return isinstance(flow.decision(battle), MovementPhase) and battle.phase == start.phase


def _orders(view: View[Battle], choices: list[str]) -> list[Order]:
    """The choices of this phase, order by order."""
    battle, orders, drafting = view.state.copy(), list[Order](), False
    for choice in choices:
        if not drafting:
            if not _in_phase(battle, view.state):
                break
            orders.append([])
        orders[-1].append(choice)
        flow.answer(battle, view.seat or "", choice)
        drafting, _ = flow.run_on(battle, view.seat or "")
    return orders


def _playable(view: View[Battle], orders: list[Order], finish: bool) -> list[str]:
    """Those orders that are still legal when their turn comes, as far as a roll or the end of the phase."""
    battle, seat, played = view.state, view.seat or "", []
    for order in [*orders, *[["end"]] * finish]:
        trial = battle.copy()
        for choice in order:
            if flow.refusal(trial, seat, choice):
                break
            flow.answer(trial, seat, choice)
            flow.run_on(trial)
        else:
            battle = trial
            played += order
            if not _in_phase(battle, view.state):
                break
    return played
