"""What the controls of several questions share."""

from dataclasses import replace

from counterfire.engine.outlook import outlook
from counterfire.gamebase.controls import Controls, end_button
from counterfire.gamebase.scene import Button, Offer, Shape, memo_by_identity
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.view.counters import covered
from counterfire.games.airstrike.view.outlines import zone
from counterfire.space.hexes import Hex

FLAK = "flak"


def ending(controls: Controls[Battle], text: str, waste: str) -> Button:
    """The button that ends a phase. If it ends the turn too, it says which aircraft are left under flak."""
    ahead = outlook(controls.state, controls.seat, ["end"], (MovementPhase, FirePhase))
    button = end_button(text, Offer(("end",)), ahead, waste)
    if ahead.ends:
        return replace(button, note=_under_flak(controls))
    return replace(button, note="Undo can take it back") if waste and not ahead.final else button


def _under_flak(controls: Controls[Battle]) -> str:
    aloft = (unit for unit in controls.state.force(controls.seat) if unit.plane or (unit.copter and unit.flying))
    names = [unit.name for unit in aloft if unit.hex in flak_cover(controls, unit)]
    return f"{f'{len(names)} aircraft are' if names[1:] else f'{names[0]} is'} in range of flak" if names else ""


def offer_other_movers(controls: Controls[Battle]) -> None:
    for unit in controls.state.force(controls.seat) if controls.can_restart else ():
        controls.offer(unit.id, f"move {unit.id}", restart=True)


def show_flak(controls: Controls[Battle], aircraft: Unit) -> frozenset[Hex]:
    """Outline what the enemy's AA guns cover from where they stand, and return those hexes."""
    under_fire = flak_cover(controls, aircraft)
    controls.scene.under.append(Shape(FLAK, zone(under_fire)))
    return under_fire


def flak_cover(controls: Controls[Battle], aircraft: Unit) -> frozenset[Hex]:
    battle = controls.state
    guns = [
        unit
        for unit in battle.enemies(controls.seat)
        if any(weapon.anti_aircraft for weapon in unit.type.weapons.values())
        and unit.recovers <= battle.player_turn + 1
    ]
    fixed = battle.setting, battle.map, aircraft.type
    return frozenset(hex_ for gun in guns for hex_ in memo_by_identity(_cover, (battle, aircraft), gun, *fixed))


def _cover(against: tuple[Battle, Unit], gun: Unit, *_: object) -> list[Hex]:
    battle, aircraft = against
    return covered(battle, gun, aircraft.but(landed=False))
