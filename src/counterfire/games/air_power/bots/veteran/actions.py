"""An activated group: which unit acts next, where it goes, which way it faces, and what it fires at."""

from random import Random

from counterfire.gamebase.bots.adviser import GROUND, SAFETY, SHOTS, THREAT, Idea, merits
from counterfire.games.air_power.bots.veteran import blinds, places, spending
from counterfire.games.air_power.bots.veteran.outlook import Outlook, Verdict
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.activation import DISENGAGE, Act, Activation, members
from counterfire.games.air_power.state import Blind, Unit
from counterfire.space import plane

_LEAST_GAIN = 0.01
_TURNS = (25, -25, 55, -55)
"""The other facings that are tried, in degrees."""
_IN_CONTACT = 20 * plane.INCH


def next_action(outlook: Outlook, group: Activation, luck: Random) -> Idea:
    """Those that have moved fire at once, so that fewer enemies are fit to fire at those that have yet to move."""
    battle = outlook.battle
    for name in group.may_fire:
        if name not in group.may_move and name in battle.units:
            idea = _use_fire(outlook, Act(group.side, group, name), battle.units[name], luck)
            if idea.choices != ["stay"]:
                return idea._replace(choices=[f"unit {name}", *idea.choices])
    if not (movers := members(battle, group.side, group.may_move)):
        return Idea(["done"], reason="Any shot that the group has left is worth more in the enemy's pulse.")
    first = max(movers, key=lambda piece: _precedence(outlook, group, piece)) if movers[1:] else movers[0]
    idea = act(outlook, Act(group.side, group, first.id), luck)
    return idea._replace(choices=[f"unit {first.id}", *idea.choices])


def _precedence(outlook: Outlook, group: Activation, piece: Unit | Blind) -> tuple[bool, float]:
    """A unit that has fired moves last. Of the others, one with a good shot goes first, or else the toughest."""
    if isinstance(piece, Blind) or piece.id not in outlook.battle.units:
        return False, 0
    if piece.id not in group.may_fire or fire.why_silent(piece):
        return False, piece.type.reaction[0]
    verdict = outlook.judge(piece, piece.at, group.moves)
    return True, verdict.shot * bool(verdict.target) + 0.05 * (piece.type.reaction[0] - 2 * piece.disruption)


def act(outlook: Outlook, question: Act, luck: Random) -> Idea:
    battle, group = outlook.battle, question.group
    piece = question.piece(battle)
    if question.cornering or question.corners:
        return _round_the_corner(outlook, question)
    if isinstance(piece, Blind):
        return blinds.move(outlook, question, piece)
    if piece.id not in group.may_move:
        return _use_fire(outlook, question, piece, luck)
    moves = group.moves * (piece.id in group.may_fire)
    if reserve := piece.id in battle.reserves:
        piece, spots = places.at_the_edge(battle, piece), places.entries(battle, piece, group.allowance(piece), 9)
    else:
        spots = places.survey(outlook, piece, group.allowance(piece), piece.type.vehicle)

    def best_of(spots: list[plane.Point], so_far: Verdict) -> Verdict:
        verdicts = [outlook.judge(piece, at, moves, draws_fire=group.order != DISENGAGE) for at in spots]
        better = sorted((each for each in verdicts if each.worth > so_far.worth + _LEAST_GAIN), key=lambda v: -v.worth)
        return next((each for each in better if not question.why_not_go(battle, each.at)), so_far)

    staying = outlook.judge(piece, piece.at, moves)
    best = best_of(spots, staying._replace(ground=staying.ground - 9) if reserve else staying)
    best = best_of([at for at in places.round_about(best.at) if not question.why_not_go(battle, at)], best)
    if best.fires_first:
        return _fire(outlook, question, piece, best.target)
    face = _facing(outlook, piece, best, moves)
    if best.at == piece.at:
        return Idea([*face, "stay"], reason="No place within its reach is better than where it stands.")
    return Idea([*face, f"to {plane.write_point(best.at)}"], reason=_merits(best, staying))


def _facing(outlook: Outlook, unit: Unit, best: Verdict, moves: int) -> list[str]:
    """Armour turns its front so that as few guns as can be have its flank."""
    if unit.type.target != "AT" or not outlook.foes:
        return []
    usual, moved = outlook.facing(unit, best.at), best.at != unit.at
    turns = _TURNS if plane.distance(outlook.duels.near(unit)[0].unit.at, best.at) < _IN_CONTACT else ()
    for turn in (*[0] * (not moved), *turns):
        if (turned := outlook.judge(unit, best.at, moves, (usual + turn) % 360)).worth > best.worth + _LEAST_GAIN / 2:
            best = turned
    unbidden = outlook.battle.toward_enemy(unit.side, best.at) if moved else unit.facing
    return [f"face {best.facing}"] if best.facing != unbidden else []


def _merits(best: Verdict, staying: Verdict) -> str:
    gains = {
        SHOTS: best.shot - staying.shot,
        SAFETY: best.safety - staying.safety,
        THREAT: best.prospect - staying.prospect,
        GROUND: best.ground - staying.ground,
    }
    return (
        f"Of the places within its reach, the computer likes this one as {merits(gains) or 'it does as well as any'}."
    )


def _use_fire(outlook: Outlook, question: Act, unit: Unit, luck: Random) -> Idea:
    """Searching leaves no fire marker, so a unit that keeps its shot loses nothing by it."""
    battle, group = outlook.battle, question.group
    if not (uses := list(group.uses_of_fire(battle, unit.id))):
        return Idea(["stay"], reason="It has nothing to fire at.")
    if target := outlook.judge(unit, unit.at, group.moves).target:
        return _fire(outlook, question, unit, target)

    def promise(look: str) -> float:
        feature = battle.ground.features.get(look.removeprefix("spot "))
        return (0.5 + luck.random()) / (12 + outlook.stakes.way(feature.middle) if feature else 4)

    if looks := [use for use in uses if use.startswith("spot") and _could_hide(outlook, use.removeprefix("spot "))]:
        return Idea([max(looks, key=promise)], reason="It has no shot worth taking, and the enemy may be there.")
    return Idea(["stay"], reason="Its shot is worth more in the enemy's pulse.")


def _could_hide(outlook: Outlook, name: str) -> bool:
    battle = outlook.battle
    enemy, feature = battle.setting.sides[outlook.stakes.enemy], battle.ground.features.get(name)
    depth = enemy.hide * plane.INCH
    return not feature or any(battle.ground.from_edge(enemy.edge, at) <= depth for at in feature.region.corners)


def _fire(outlook: Outlook, question: Act, unit: Unit, target: str) -> Idea:
    shot = question.group.shot(outlook.battle, unit.id, target)
    return Idea(
        [f"target {target}", *spending.on_a_shot(outlook, shot), "fire"],
        reason="This shot is likely to do the enemy most harm, and is worth more than waiting for another.",
    )


def _round_the_corner(outlook: Outlook, question: Act) -> Idea:
    """A player has begun a move with corners, which the bot itself never does."""
    battle = outlook.battle
    piece, choices = question.piece(battle), question.choices(battle, question.side)
    ends = {at: choice for choice in choices if (at := plane.read_point(choice.removeprefix("to ")))}
    if not ends or isinstance(piece, Blind):
        return Idea([next(iter(ends.values()), "stay")], reason="This carries on the move that you have begun.")
    unit = places.at_the_edge(battle, piece) if piece.id in battle.reserves else piece
    best = max(ends, key=lambda at: outlook.judge(unit, at).worth)
    return Idea([ends[best]], reason="This is the best way to carry on the move that you have begun.")
