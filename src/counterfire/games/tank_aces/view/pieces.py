"""Teams, markers and wrecks as they are shown."""

from collections.abc import Iterator

from counterfire.gamebase.open_table import models
from counterfire.gamebase.open_table.drawing import circle, xy
from counterfire.gamebase.scene import Card, Fact, Piece, Shape, memo_by_identity
from counterfire.games.tank_aces.state import (
    ASSAULT,
    BAILED,
    BOGGED,
    BRIDGE,
    BUSY,
    DOUBLED,
    DUG_IN,
    FIRED,
    HIDDEN_MINES,
    LEADER,
    MOVEMENT,
    ORDERED,
    PINNED,
    SHOOTING,
    STORMED,
    Battle,
    Smoke,
    Team,
)
from counterfire.games.tank_aces.view import figures
from counterfire.games.tank_aces.view.board import terrain
from counterfire.games.tank_aces.view.likeness import model_of
from counterfire.space.plane import INCH

_STATES = {
    BAILED: "Bailed Out",
    BOGGED: "Bogged Down",
    PINNED: "Pinned",
    DOUBLED: "Doubled",
    DUG_IN: "Dug in",
    BRIDGE: "Bridge",
}
_LOOKS = {BAILED: "ot-bailed", BOGGED: "ot-bogged", PINNED: "ot-pinned", DUG_IN: "ot-dug-in"}
_SPENT_BY = {MOVEMENT: {ORDERED}, SHOOTING: {FIRED, BUSY}, ASSAULT: {STORMED}}


def piece(battle: Battle, team: Team) -> Piece:
    """A team's figures can change while the team does not, as when fog falls."""
    spent = team.unit.side == battle.side and not team.marks.isdisjoint(_SPENT_BY.get(battle.step, ()))
    return memo_by_identity(_piece, battle, team, figures.facts(battle, team), spent)


def _piece(battle: Battle, team: Team, its_figures: tuple[Fact, ...], spent: bool) -> Piece:
    unit, states = team.unit, [name for mark, name in _STATES.items() if mark in team.marks]
    morale, _, skill = unit.rating.partition("-")
    facts = (
        Fact("Type", unit.type.name),
        Fact("Crew" if team.tank else "Troops", f"{morale} morale, {skill} skill"),
        *[Fact("State", ", ".join(states))] * bool(states),
        *its_figures,
    )
    styles = {"disabled": not team.operational, "ta-ace": team.ace, "spent": spent}
    styles |= {look: mark in team.marks for mark, look in _LOOKS.items()}
    model = model_of(battle.setting, unit)
    title = team.name + (f", {battle.setting.players[unit.seat].ace}" if team.ace else "")
    return Piece(
        id=team.id,
        at=xy(team.at),
        seat=unit.seat,
        symbol=models.symbol(model, unit.nation),
        caption=states[0] if states and not team.operational else team.name if team.tank else unit.type.code,
        figures="",
        card=Card(title, facts, "F-93" if team.tank else "F-82", unit.seat),
        facing=team.facing,
        turret=team.as_turret.facing if unit.type.turreted else None,
        badge="★" if team.ace else "C" if LEADER in team.marks and not unit.spots_for else "",
        styles=(
            f"ta-{unit.side}",
            "magnified",
            *models.styles(model, unit.nation),
            *(style for style, applies in styles.items() if applies),
        ),
        size=xy((unit.wide, unit.long)),
    )


def scenery(battle: Battle, *_: object) -> list[Shape]:
    return list(_scenery(battle))


def _scenery(battle: Battle) -> Iterator[Shape]:
    seats = list(battle.setting.players)
    for feature in battle.built:
        yield from terrain(feature)
    for marker in battle.markers:
        if marker.kind == HIDDEN_MINES:
            yield Shape("ta-danger", circle(marker.at, battle.setting.values.weapons[HIDDEN_MINES].range * INCH))
            continue
        owner = marker.owner if marker.kind == "post" else next(iter(battle.setting.seats(marker.owner)), "")
        colour = f"seat-{seats.index(owner)}" if owner else ""
        yield Shape(f"ta-within {colour}", circle(marker.at, battle.length("objective")))
        symbol = "ta-edge" if marker.kind == "edge" else "ot-flag"
        yield Shape(f"ot-marker solid {colour}", symbol=symbol, at=xy(marker.at))
    for wreck in battle.wrecks:
        unit = battle.setting.units[wreck.team]
        yield from models.wreck(model_of(battle.setting, unit), unit.nation, wreck.at, wreck.facing)


def cloud(smoke: Smoke) -> Shape:
    return Shape("smoke", circle(smoke.at, smoke.radius))
