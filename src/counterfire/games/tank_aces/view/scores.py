"""Each side's score and what it still needs, and the Tactical Edges in hand."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Score
from counterfire.gamebase.state import memo_by_position
from counterfire.gamebase.wording import and_more, counted
from counterfire.games.tank_aces.experience import Facts
from counterfire.games.tank_aces.rules import morale, objectives
from counterfire.games.tank_aces.rules.missions import finale, mission, scrapyard
from counterfire.games.tank_aces.rules.rolls import edge_name
from counterfire.games.tank_aces.setting import OPPOSITE, SIDES
from counterfire.games.tank_aces.state import Battle


def scores(battle: Battle, viewer: str | None) -> list[Score]:
    of_sides = memo_by_position(_of_sides, battle) if battle.played else []
    return [*of_sides, *_edges_in_hand(battle, viewer)]


def _of_sides(battle: Battle) -> list[Score]:
    if battle.setting.plan:
        return list(_objectives(battle))
    return list(_experience(battle) if battle.setting.scenario.mission == "scrapyard" else _victory_points(battle))


def _edges_in_hand(battle: Battle, viewer: str | None) -> Iterator[Score]:
    if viewer and (edges := battle.hands[viewer].edges.value):
        yield Score("Edges" if edges[1:] else "Edge", str(len(edges)), and_more(edge_name(edges[0]), len(edges)))


def _standing(battle: Battle, seat: str, leads: bool, needs: str, lead: str = "ahead") -> str:
    if battle.result:
        return "won" * (seat in battle.result.winners)
    return lead if leads else needs


def _experience(battle: Battle) -> Iterator[Score]:
    table = scrapyard.experience_table(battle)
    facts = {seat: mission.facts_of(battle, seat) for seat in battle.seats}
    for seat, rival in (battle.seats, battle.seats[::-1]):
        ours, theirs = facts[seat], facts[rival]
        alive = sum(team.tank for team in battle.force(rival))
        kills = next((more for more in range(alive + 1) if table.lead_after(more, ours, theirs) > 0), None)
        needs = f"needs {counted(kills, 'kill')}" if kills else ""
        standing = _standing(battle, seat, kills == 0, needs, _why_ahead(ours, theirs))
        yield Score(battle.setting.players[seat].name, str(sum(table.earned(ours, theirs))), standing, seat)


def _why_ahead(ours: Facts, theirs: Facts) -> str:
    """The larger force leads before any shot, so the score says what a lead rests on."""
    if ours.kills > theirs.kills:
        return f"{counted(ours.kills, 'kill')} to {theirs.kills}"
    if ours.tanks_left > theirs.tanks_left:
        return f"{counted(ours.tanks_left, 'tank')} to {theirs.tanks_left}"
    return "its ace lives"


def _victory_points(battle: Battle) -> Iterator[Score]:
    points = finale.victory_points(battle)
    for side in SIDES:
        seat, behind = battle.setting.seats(side)[0], points[OPPOSITE[side]] - points[side]
        needs = _standing(battle, seat, behind < 0, f"needs {behind + 1} more")
        yield Score(battle.setting.side_name(side), str(points[side]), needs, seat)


def _objectives(battle: Battle) -> Iterator[Score]:
    """The figure is the objectives that a side has taken or, if it has none to take, those that it still keeps."""
    plan = battle.setting.stated
    for seat, player in battle.setting.players.items():
        side, enemy = player.side, OPPOSITE[player.side]
        held = len(objectives.taken(battle, side))
        if not objectives.to_take(battle, side):
            held = len(objectives.to_take(battle, enemy)) - len(objectives.taken(battle, enemy))
        if plan.sudden_victory or plan.at_turn_limit != "most-objectives":
            leads = objectives.has_enough(battle, side)
        else:
            leads = objectives.winner_at_the_limit(battle) == side
        yield Score(player.name, str(held), _standing(battle, seat, leads, _still_wanted(battle, seat)), seat)


def _still_wanted(battle: Battle, seat: str) -> str:
    plan, side = battle.setting.stated, battle.setting.side_of(seat)
    if plan.company_morale and morale.company_below_half(battle, seat):
        return "may break"
    if objectives.side_that_time_favours(battle) == side:
        return "must retake it" if objectives.has_enough(battle, OPPOSITE[side]) else _holding_on(battle)
    aims, needed = plan.aims_of(battle.role_of(side)), objectives.needed(battle, side)
    if not aims:
        return "must break the enemy" if plan.company_morale and not plan.aims else _holding_on(battle)
    taken, due = len(objectives.taken(battle, side)), sorted(aim.from_turn for aim in aims)[needed - 1]
    if not plan.sudden_victory and plan.at_turn_limit == "most-objectives":
        needed = len(objectives.taken(battle, OPPOSITE[side])) + 1
    short, when = needed - taken, f" from turn {due}" * (due > battle.turn)
    return f"needs {short} {'more' if taken else 'objective' + 's' * (short > 1)}{when}"


def _holding_on(battle: Battle) -> str:
    return f"must hold to turn {battle.setting.turn_limit}"
