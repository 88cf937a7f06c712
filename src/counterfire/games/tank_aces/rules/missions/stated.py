"""A mission that a file states: Free-for-All, Encounter, Dust Up or a scenario's own (F-87 to F-92, F-100)."""

from counterfire.engine import Action, immutable
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.wording import counted
from counterfire.games.tank_aces.layouts import Outline
from counterfire.games.tank_aces.plan import ROLES, Aim
from counterfire.games.tank_aces.rules import ability, morale, objectives
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.markers import PlaceMarker, place_edges
from counterfire.games.tank_aces.rules.missions import mission
from counterfire.games.tank_aces.rules.missions.mission import Mission, Steps, UseAbilities
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.questions import Count, Option, Options, Send
from counterfire.games.tank_aces.rules.reserves import NameReserves, RollReserves
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import DUG_IN, OBJECTIVE, RESERVE, WAITING, Battle, Marker
from counterfire.space import plane
from counterfire.space.plane import INCH


class StatedMission(Mission):
    def prepare(self, battle: Battle) -> Steps:
        plan, rule = battle.setting.stated, battle.setting.mission_rule
        edges = place_edges(battle) if battle.setting.tactical_edges else []
        rolled = plan.attacking_side == "roll"
        sides: Steps = [*[mission.RollForAttacker("attacker", "F-88")] * rolled, TakeSides(), PlaceObjectives()]
        return [
            *([Count("no man's land", plan.clear_centre * INCH)] if plan.clear_centre else []),
            # Edges are placed before anyone knows his side, unless the mission has told him.
            *([*edges, *sides] if rolled or plan.attacker_picks != "nothing" else [*sides, *edges]),
            UseAbilities(ability.CHOOSING_LIGHT),
            UseAbilities(ability.BEFORE_DEPLOYMENT),
            *map(HoldReserves, battle.setting.players),
            mission.DeployInTurn(rule, plan.deploys_first, by_turns=plan.deployment == "by-turns"),
            PreparePositions(),
            mission.BeginBattle(rule if battle.setting.own_mission else "F-87", moves_first=plan.moves_first),
        ]

    def open_turn(self, battle: Battle) -> Steps:
        if battle.turn > battle.setting.turn_limit and battle.setting.stated.at_turn_limit != "draw":
            return [CheckObjectives()]
        (seat,) = battle.setting.seats(battle.side)
        company = [CompanyMorale(seat)] if battle.setting.stated.company_morale else []
        return [*morale.sole_survivors(battle, seat), *company, CheckObjectives()]

    def reserves(self, battle: Battle) -> Steps:
        (seat,), role = battle.setting.seats(battle.side), battle.role_of(battle.side)
        orders, entries = battle.setting.stated.orders(role), battle.layout.entries[role]
        if orders.scattered:
            zones = tuple(Zone.drawn(battle, (entry,), "F-62") for entry in entries)
        else:
            zones = (Zone.drawn(battle, entries, battle.setting.mission_rule),)
        return [RollReserves(seat, zones, orders.reserves_from_turn - 1)]


@immutable
class TakeSides(Action[Battle]):
    def run(self, battle: Battle) -> None:
        if battle.setting.stated.attacking_side != "roll":
            battle.log("attacks", battle.setting.mission_rule, side=battle.attacker)
        picks = battle.setting.layouts[1:]
        battle.push(PickLayout(battle.setting.seats(battle.attacker)[0], ()) if picks else _take_layout(battle, 0))


def _take_layout(battle: Battle, number: int) -> mission.TakeArea:
    zones, table = battle.setting.layouts[number].zones, battle.setting.ground.box
    return mission.TakeArea(*(tuple(plane.box_within(zone, table) for zone in zones[role]) for role in ROLES))


@immutable
class PickLayout(mission.PickArea):
    def outlines(self, battle: Battle) -> dict[str, tuple[Outline, ...]]:
        return {own.name: Zone.drawn(battle, own.zones["attacker"], "").shapes for own in battle.setting.layouts}

    def options(self, battle: Battle) -> Options:
        return {
            f"area {layout.name}": Option(layout.name.replace("-", " ").capitalize(), (_take_layout(battle, number),))
            for number, layout in enumerate(battle.setting.layouts)
        }


@immutable
class PlaceObjectives(Action[Battle]):
    def run(self, battle: Battle) -> None:
        plan, rule, steps = battle.setting.stated, battle.setting.mission_rule, []
        for fixed in plan.objectives:
            marker = Marker(OBJECTIVE, point(fixed.at), _owner(battle, fixed))
            battle.markers += (marker,)
            taker = OPPOSITE.get(marker.owner, "")
            battle.log("objective", rule, name=fixed.name, side=taker, at=list(marker.at), turn=fixed.from_turn)
        for aim, outline in zip(plan.objective_zones, battle.layout.objective_zones, strict=True):
            (seat,) = battle.setting.seats(battle.side_in(aim.placed_by))
            zone = Zone.drawn(battle, (outline,), rule, plan.clear_centre * INCH)
            steps.append(PlaceMarker(seat, OBJECTIVE, zone, _owner(battle, aim)))
        battle.push(*steps)


def _owner(battle: Battle, aim: Aim) -> str:
    return "" if aim.taken_by == "either" else OPPOSITE[battle.side_in(aim.taken_by)]


@immutable
class HoldReserves(Action[Battle]):
    """The platoons that the mission names, and then those that the player does. The ace and observers deploy."""

    seat: str

    def run(self, battle: Battle) -> None:
        setting, steps = battle.setting, Steps()
        orders = setting.stated.orders(battle.role_of(setting.side_of(self.seat)))
        for number in dict.fromkeys(orders.reserve_platoons):
            if teams := [own.id for own in battle.force(self.seat, WAITING) if own.platoon == f"{self.seat} {number}"]:
                steps.append(Send(tuple(teams), RESERVE, setting.mission_rule))
        if orders.reserves != "none":
            steps.append(NameReserves(self.seat, setting.mission_rule, orders.reserves))
        battle.push(*steps)


@immutable
class PreparePositions(Action[Battle]):
    def run(self, battle: Battle) -> None:
        for role in ROLES:
            troops = [team.id for team in battle.friends(battle.side_in(role)) if not team.tank]
            if troops and battle.setting.stated.orders(role).dug_in:
                battle.mark(troops, DUG_IN)
                battle.log("prepared", battle.setting.mission_rule, side=battle.side_in(role))


@immutable
class CompanyMorale(RollStep):
    """The test fails if the ace is not on the table, and he gives it no re-roll (F-49)."""

    def check(self, battle: Battle) -> Check | None:
        if not morale.company_below_half(battle, self.who):
            return None
        ace = battle.ace(self.who)
        return Check("company", "F-55", needing(ace.unit.motivation if ace else 7), "motivation", fateful=True)

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        if PASS not in results:
            _win(battle, OPPOSITE[battle.side], "the enemy company broke")


@immutable
class CheckObjectives(Action[Battle]):
    def run(self, battle: Battle) -> None:
        if battle.turn > battle.setting.turn_limit:
            _time_is_up(battle)
        elif battle.setting.stated.sudden_victory and objectives.has_enough(battle, battle.side):
            _win(battle, battle.side, _what_was_taken(battle, battle.side))
        elif battle.side == battle.first:
            for _, aim in objectives.on_table(battle):
                if 1 < aim.from_turn == battle.turn:
                    battle.log("objective-counts", battle.setting.mission_rule, name=aim.name or "An objective")


def _time_is_up(battle: Battle) -> None:
    side, limit = objectives.winner_at_the_limit(battle), battle.setting.turn_limit
    turns = counted(limit, "turn")
    if not side:
        mission.finish(battle, "", f"undecided after {turns}.", "TA-B6")
    elif side == objectives.side_that_time_favours(battle):
        _win(battle, side, f"the enemy was held off for {turns}")
    else:
        _win(battle, side, f"{_what_was_taken(battle, side)} when time was up")


def _what_was_taken(battle: Battle, side: str) -> str:
    """Before the turn limit, one objective is named if one is enough."""
    aims, in_time = objectives.taken(battle, side), battle.turn <= battle.setting.turn_limit
    count = objectives.needed(battle, side) if in_time else len(aims)
    return f"{count} objectives were taken" if count > 1 else f"{aims[0].in_a_sentence or 'an objective'} was taken"


def _win(battle: Battle, side: str, reason: str) -> None:
    lost = min(2, morale.platoons_lost(battle, battle.setting.seats(side)[0]))
    mission.finish(battle, side, f"{reason}, for {6 - lost} victory points to {1 + lost}.", "F-92", lost=lost)
