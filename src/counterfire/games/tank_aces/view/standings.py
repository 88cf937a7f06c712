"""How the battle stands: each side's score and what it needs, the aces, and the Tactical Edges in hand."""

from collections.abc import Iterator
from functools import cache

from counterfire.engine.resigning import BY_RESIGNATION
from counterfire.files.disk import read_toml
from counterfire.gamebase.scene import Card, Fact, Score
from counterfire.gamebase.state import memo_by_position
from counterfire.games.tank_aces.abilities import ability_name
from counterfire.games.tank_aces.log_text import EARNED_FOR
from counterfire.games.tank_aces.rules import morale, objectives
from counterfire.games.tank_aces.rules.missions import finale, mission, scrapyard
from counterfire.games.tank_aces.rules.rolls import edge_name
from counterfire.games.tank_aces.setting import OPPOSITE, SIDES
from counterfire.games.tank_aces.state import RESERVE, SCREENED, Battle, Hand
from counterfire.games.tank_aces.vehicles import DATA


def standings(battle: Battle, viewer: str | None) -> tuple[list[Score], list[Card]]:
    """The scores, and the panels."""
    of_sides, tally = memo_by_position(_known_to_all, battle) if battle.played else ([], [])
    return [*of_sides, *_edges_in_hand(battle, viewer)], [*tally, *_aces(battle, viewer)]


def _known_to_all(battle: Battle) -> tuple[list[Score], list[Card]]:
    kind = battle.setting.scenario.mission
    of_sides = _objectives if battle.setting.plan else _experience if kind == "scrapyard" else _victory_points
    return list(of_sides(battle)), [] if kind == "out-of-the-fog" else [_tally(battle)]


def _edges_in_hand(battle: Battle, viewer: str | None) -> Iterator[Score]:
    if viewer and (edges := battle.hands[viewer].edges.value):
        label, more = "Edge" + "s" * bool(edges[1:]), f" and {len(edges) - 1} more" if edges[1:] else ""
        yield Score(label, str(len(edges)), edge_name(edges[0]) + more)


def _standing(battle: Battle, seat: str, leads: bool, needs: str) -> str:
    if battle.result:
        return "won" * (seat in battle.result.winners)
    return "winning" if leads else needs


def _experience(battle: Battle) -> Iterator[Score]:
    table = scrapyard.experience_table(battle)
    facts = {seat: mission.facts_of(battle, seat) for seat in battle.seats}
    for seat, rival in (battle.seats, battle.seats[::-1]):
        ours, theirs = facts[seat], facts[rival]
        alive = sum(team.tank for team in battle.force(rival))
        kills = next((more for more in range(alive + 1) if table.lead_after(more, ours, theirs) > 0), None)
        needs = f"{kills} kill{'s' * (kills > 1)} to lead" if kills else ""
        earned = sum(table.earned(ours, theirs))
        yield Score(battle.setting.players[seat].name, str(earned), _standing(battle, seat, kills == 0, needs), seat)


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


def _tally(battle: Battle) -> Card:
    facts = []
    for seat, player in battle.setting.players.items():
        own = mission.facts_of(battle, seat)
        lost = "" if own.ace_survived else ", ace lost"
        facts.append(Fact(player.name, f"in action {own.tanks_left}, kills {own.kills}{lost}"))
    return Card("Tanks", tuple(facts), "TA-C10" if battle.setting.scenario.mission == "scrapyard" else "")


def final_facts(battle: Battle, seat: str) -> Iterator[Fact]:
    """One who resigns leaves the field, so the experience that he stood to earn is not given."""
    ours = mission.facts_of(battle, seat)
    if battle.setting.scenario.mission == "scrapyard" and battle.result and battle.result.text != BY_RESIGNATION:
        (rival,) = set(battle.seats) - {seat}
        points = scrapyard.experience_table(battle).earned(ours, mission.facts_of(battle, rival))
        parts = ", ".join(f"{own} for {reason}" for own, reason in zip(points, EARNED_FOR, strict=True) if own)
        total = f"{sum(points)} in all: " * (sum(map(bool, points)) > 1)
        yield Fact("Experience", total + parts or "None")
    if battle.played:
        stopped = sum(team.tank and not team.operational for team in battle.force(seat))
        idle = f", {stopped} Bailed Out or Bogged Down" * bool(stopped)
        yield Fact("Tanks", f"{ours.tanks_left} in action{idle}, {ours.kills} kill{'s' * (ours.kills != 1)}")
        rings = f"{ours.ace_kills or 'no'} kill{'s' * (ours.ace_kills != 1)}"
        yield Fact("The ace", f"{'Survived' if ours.ace_survived else 'Knocked out'}, with {rings}")


@cache
def _rolls_that_edges_fit() -> dict[str, str]:
    return dict(read_toml(DATA / "campaign.toml")["edges"])


def edge_card(edge: str, seat: str, deed: str) -> Card:
    name = edge_name(edge)
    text = f"A Tactical Edge. Once, it re-rolls {_rolls_that_edges_fit()[name]}."
    return Card(deed + name, seat=seat, text=text, symbol="ta-edge")


def _edges(hand: Hand) -> str:
    """The viewer's own Edges are named, each with the roll that it fits. Others are only counted."""
    names = map(edge_name, hand.edges.value or ())
    known = ", ".join(f"{name} ({_rolls_that_edges_fit()[name]})" for name in names)
    return known or f"{hand.size} face down" * bool(hand.size)


def _aces(battle: Battle, viewer: str | None) -> Iterator[Card]:
    for seat, player in battle.setting.players.items():
        listed = {
            "Abilities": ", ".join(ability_name(rule) for rule in player.abilities),
            "Tactical Edges": _edges(battle.hands[seat]),
            "In reserve": ", ".join(team.name for team in battle.force(seat, RESERVE)),
            "Behind a security section": ", ".join(team.name for team in battle.force(seat, SCREENED)),
            "Kill rings": "◎" * sum(kill.ring == seat for kill in battle.kills),
        }
        whose = " (you)" if seat == viewer else "" if player.name in player.ace else f" ({player.name})"
        if facts := tuple(Fact(label, value) for label, value in listed.items() if value):
            yield Card(player.ace + whose, facts, seat=seat)
