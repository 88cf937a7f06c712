"""Controls for aircraft, artillery and smoke."""

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.open_table.drawing import circle, path, to_point, xy
from counterfire.gamebase.scene import Offer, Shape
from counterfire.games.air_power.rules.air_attack import PlanAttack
from counterfire.games.air_power.rules.artillery import CallArtillery
from counterfire.games.air_power.rules.flak import known_flak, why_no_flak
from counterfire.games.air_power.rules.reconnaissance import ChooseSearch
from counterfire.games.air_power.rules.shots import closest_friends
from counterfire.games.air_power.rules.smoke import CallSmoke
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.view.board import ring
from counterfire.games.air_power.view.controls import enemy_pieces, spends_wild_dice_unasked, wild_buttons
from counterfire.games.air_power.view.trays import SPECIAL, STAFF
from counterfire.space import plane


def mission(controls: Controls[Battle]) -> None:
    mark_targets(controls)
    _show_flak(controls)
    controls.button("Reconnaissance", "recon staff", "for a Staff Order", dice=(STAFF,))
    controls.button("Special reconnaissance", "recon special", "for a Special Air Mission", dice=(SPECIAL,))
    controls.button("Send it home", "abort", warning="The aircraft will do nothing.")
    controls.hint("mission")


def attack(controls: Controls[Battle], question: PlanAttack) -> None:
    battle, flight = controls.state, controls.state.flight
    assert flight
    reach = battle.values.air.friendly_fire
    _show_flak(controls)
    controls.scene.under.append(Shape("ap-danger", ring(flight.at, reach)))
    label = xy(plane.step(flight.at, 0 if flight.at[1] > battle.ground.depth // 2 else 180, reach * plane.INCH - 20))
    controls.scene.over.append(Shape("ap-caption", text=f'Friendly fire: {reach}"', at=label))
    friends = closest_friends(battle, controls.seat, flight.at)
    names = " or ".join(friend.name for friend in friends)
    warning = f"If the attack goes astray, it will hit your own {names}." * bool(friends)
    for friend in friends:
        controls.offer(friend.id, style="ap-at-risk named")
    controls.offer(question.target, "attack", style="target aimed", warning=warning)
    note = "spends a Wild Die if you are hit" * spends_wild_dice_unasked(controls)
    controls.button("Attack", "attack", note, primary=True, warning=warning)
    controls.button("Hit harder", "boost attack", "one more Attack Die", dice=(SPECIAL,))
    controls.button("Dodge flak", "boost reaction", "one more Reaction Die", dice=(SPECIAL,), folded=True)
    wild_buttons(controls, "one more Attack Die", folded=True)
    controls.hint("air-attack")


def search(controls: Controls[Battle], question: ChooseSearch) -> None:
    battle, scene = controls.state, controls.scene
    _show_flak(controls)
    scene.tap = to_point(verb="over")
    blinds = {blind.at: f"over {blind.name}" for blind in battle.blinds.values()}
    for choice in controls.choices:
        if at := plane.read_point(choice.removeprefix("over ")):
            offer = Offer((choice,), trail=ring(at, battle.values.air.recon_range))
            title = f"Search {blinds.get(at) or battle.ground.where(at)}"
            scene.over.append(Shape("ap-look solid", symbol="ap-look", at=xy(at), title=title, offer=offer))
    if battle.flight:
        scene.under.append(Shape("range", ring(battle.flight.at, battle.values.air.recon_range)))
    controls.button("Search here", "search", primary=True)


def artillery(controls: Controls[Battle], question: CallArtillery) -> None:
    mark_targets(controls)
    controls.offer(question.target, "fire", style="target aimed")
    controls.button("Fire", "fire", primary=True)


def smoke(controls: Controls[Battle], question: CallSmoke) -> None:
    battle, scene = controls.state, controls.scene
    scene.tap = to_point(verb="over")
    controls.leave_out("over")
    for piece in battle.pieces():
        controls.offer(piece.id, f"over {plane.write_point(piece.at)}", style="target" * (piece.side != controls.seat))
    if question.at:
        scene.under.append(Shape("range", circle(question.at, battle.values.smoke.radius * plane.INCH)))
    controls.button("Call for smoke", "fire", primary=True)


def mark_targets(controls: Controls[Battle]) -> None:
    for name in enemy_pieces(controls):
        controls.offer(name, f"target {name}", style="target")


def _show_flak(controls: Controls[Battle]) -> None:
    """The reach of each enemy gun that is in view and ready, and a line from each that covers the aircraft."""
    battle, under = controls.state, controls.scene.under
    guns = (unit for unit in battle.enemies(controls.seat) if not why_no_flak(unit, unit.at))
    under += [Shape("ap-flak", ring(gun.at, gun.type.flak_range)) for gun in guns]
    if flight := battle.flight:
        under += [
            Shape("line-of-fire", path([gun.at, flight.at])) for gun in known_flak(battle, controls.seat, flight.at)
        ]
