"""Controls for what the units of a group do: moving, firing, searching and taking fire."""

from counterfire.gamebase.controls import Controls, could_still
from counterfire.gamebase.open_table.drawing import circle, path, to_point, turning_handle, xy
from counterfire.gamebase.scene import Offer, Shape
from counterfire.gamebase.wording import percent
from counterfire.games.air_power import log_text
from counterfire.games.air_power.ground import DISC, Feature
from counterfire.games.air_power.rules import chances, concealment, movement, pulses
from counterfire.games.air_power.rules.activation import Act, Activation, members
from counterfire.games.air_power.rules.advance import Advance
from counterfire.games.air_power.rules.concealment import ShareSuppression
from counterfire.games.air_power.rules.fire import Aim
from counterfire.games.air_power.rules.opportunity import Exposure, OpportunityFire
from counterfire.games.air_power.rules.shots import Brace
from counterfire.games.air_power.state import Battle, Unit
from counterfire.games.air_power.view.controls import (
    as_followers,
    enemy_pieces,
    harms,
    own_pieces,
    shortcut,
    wild_buttons,
)
from counterfire.space import plane

_ROOM_FOR_A_NAME = 5 * plane.INCH


def activation(controls: Controls[Battle], question: Activation) -> None:
    for name in own_pieces(controls):
        drag = to_point(Offer((f"unit {name}",))) if name in question.may_move else None
        controls.offer(name, f"unit {name}", style="ready", drag=drag)
    _shots(controls, question)
    if "all" in controls.choices:
        controls.scene.tap = to_point(Offer(("all",)))
        controls.button("Move as one", "all", "keeping their places")
    _group_done(controls, question)
    controls.hint("activation" if question.may_move else "fire")


def _shots(controls: Controls[Battle], question: Activation) -> None:
    """A button fires each unit's best shot. A click on an enemy or a glass aims or searches with the best unit."""
    battle = controls.state
    uses = {name: [use.split() for use in question.uses_of_fire(battle, name)] for name in question.may_fire}
    shots = [
        (harms(battle, question.shot(battle, name, target)), name, target)
        for name, own in uses.items()
        for verb, target in own
        if verb == "target"
    ]
    shots.sort(key=lambda shot: shot[0])
    for target, name in {target: name for _, name, target in shots}.items():
        controls.offer(target, f"unit {name}", f"target {target}", style="target")
    best = {name: (chance, target) for chance, name, target in shots}
    # The best come first, as a phone has room for only two.
    for name in sorted((name for name in question.may_fire if name in best), key=lambda name: -best[name][0]):
        chance, target = best[name]
        controls.scene.fit(name, "named")
        firer, victim = battle.units[name], battle.units[target]
        unbroken = victim.type.name.replace(" ", "\N{NO-BREAK SPACE}")
        note, line = f"fire: {percent(chance)} on {unbroken}", path([firer.at, victim.at])
        controls.scene.under.append(Shape("ap-could-fire skirted", line))
        shortcut(controls, firer.name, f"unit {name}", f"target {target}", "fire", note=note, trail=line)
    # A search is best left to a unit that has no shot and has made its move, and then to a recon unit.
    looks = [(name, what) for name, own in uses.items() for verb, what in own if verb == "spot"]
    looks.sort(key=lambda look: (look[0] in best, look[0] in question.may_move, not battle.units[look[0]].type.recon))
    for what, name in {what: name for name, what in reversed(looks)}.items():
        unit = battle.units[name]
        finds = percent(chances.wins(concealment.spotting(battle, unit, what)))
        warning = (
            f"{unit.name} will search {log_text.name(battle, what)} instead of firing. "
            f"Its chance of finding out what is hidden there is {finds}."
        )
        if what in battle.blinds:
            controls.offer(what, f"unit {name}", f"spot {what}", style="target", warning=warning)
        else:
            _glass(controls, battle.ground.features[what], unit, (f"unit {name}",), warning)


def _glass(
    controls: Controls[Battle], feature: Feature, unit: Unit, first: tuple[str, ...] = (), warning: str = ""
) -> None:
    offer = Offer((*first, f"spot {feature.id}"), trail=path(feature.region.corners, close=True), warning=warning)
    at, title = xy(_beside(controls.state, feature)), f"Search {feature.called} with {unit.name}, instead of firing"
    controls.scene.over.append(Shape("ap-look solid", symbol="ap-look", at=at, title=title, offer=offer))
    controls.scene.key = [Shape("ap-look", symbol="ap-look", title="Search for hidden units")]


def _beside(battle: Battle, feature: Feature) -> plane.Point:
    """To its east, west or south, wherever there is room for the names of the pieces."""
    (west, _, east, south), (x, y) = feature.region.box, feature.middle
    places = [battle.ground.clamped(at) for at in ((east + DISC, y), (west - DISC, y), (x, south + DISC))]
    taken = [piece.at for piece in battle.pieces()]
    return max(places, key=lambda at: min([_ROOM_FOR_A_NAME, *(plane.distance(at, other) for other in taken)]))


def advance(controls: Controls[Battle], question: Advance) -> None:
    """The moves are tried in turn on a copy, as one unit may end in another's way."""
    trial, scene = controls.state.copy(), controls.scene
    for member in question.pieces:
        controls.offer(member.id, style="selected")
    as_followers(controls, [member.id for member in question.pieces[1:]])
    for move in question.moves(trial):
        if (piece := trial.own(move.side, move.unit)) and (end := move.end(trial)):
            scene.under.append(Shape("route", path(movement.route(trial, piece, end))))
            scene.under.append(Shape("range", circle(end, DISC / 2)))
            trial.put(piece.but(at=end))
    scene.tap = to_point()
    for (place,) in controls.words("to"):
        controls.button(f"Head for {trial.setting.objective.called}", f"to {place}")
    controls.button("Move", "go", primary=True)


def _group_done(controls: Controls[Battle], question: Activation) -> None:
    """With nothing left in hand, the pulse ends by itself."""
    battle = controls.state
    orders = next(step for step in reversed(battle.steps) if isinstance(step, pulses.GiveOrders))
    ends = orders.choices(battle, controls.seat) == ["end"]
    able = members(battle, controls.seat, (*question.may_move, *question.may_fire))
    waste = could_still((piece.name for piece in able if f"unit {piece.id}" in controls.choices), "act")
    controls.button("Group done", "done", "this ends your pulse" * ends, warning=waste * ends, ends=True)


def act(controls: Controls[Battle], question: Act) -> None:
    battle, may_move = controls.state, question.unit in question.group.may_move
    for name in (name for name in own_pieces(controls) if controls.can_restart):
        drag = to_point(Offer((f"unit {name}",), restart=True)) if name in question.group.may_move else None
        style = "ready" if question.group.allows(battle, f"unit {name}") and name != question.unit else ""
        controls.offer(name, f"unit {name}", style=style, drag=drag, restart=True)
    controls.offer(question.unit, style="selected", drag=to_point() if may_move else None)
    for name in enemy_pieces(controls):
        controls.offer(name, f"{'spot' if name in battle.blinds else 'target'} {name}", style="target")
    for feature in (each for each in battle.ground.features.values() if f"spot {each.id}" in controls.choices):
        _glass(controls, feature, battle.units[question.unit])
    if may_move:
        _reach(controls, question)
    stay = "Stay in reserve" if question.unit in battle.reserves else "Stay here" if may_move else "Hold fire"
    controls.button("Turn a corner", "corner", "pick the corner, then the end")
    controls.button("Stop at the corner" if question.corners else stay, "stay", primary=question.facing is not None)
    controls.hint("unit" if may_move else "fire")


def _reach(controls: Controls[Battle], question: Act) -> None:
    battle, scene, piece = controls.state, controls.scene, question.piece(controls.state)
    limit = list(movement.farthest(battle, piece, question.group.allowance(piece), 72, question.corners))
    if question.corners:
        scene.under.append(Shape("route", path(question.so_far(battle))))
    if piece.id in battle.reserves and not question.corners:
        limit += [movement.start_of(battle, piece, at) for at in (limit[-1], limit[0])]
    elif piece.id in battle.units:
        assert isinstance(piece, Unit)
        facing = piece.facing if question.facing is None else question.facing
        scene.over += turning_handle(battle.ground.box, piece.at, facing, question.left(battle))
    scene.under.append(Shape("range", path(limit, close=True)))
    scene.tap = to_point()
    controls.leave_out("to")


def aim(controls: Controls[Battle], question: Aim) -> None:
    battle, shot = controls.state, question.shot
    controls.offer(shot.firer, style="selected")
    controls.offer(shot.target, "fire", style="target aimed")
    line = path([battle.units[shot.firer].at, shot.where(battle)[1]])
    controls.scene.under.append(Shape("line-of-fire skirted", line))
    if isinstance(exposure := battle.steps[-2], Exposure) and len(exposure.points) > 1:
        controls.scene.under.append(Shape("route", path(exposure.points)))
        for inch, at in enumerate(exposure.points if controls.can_restart else (), 1):
            offer = Offer((f"fire {shot.firer} {inch}",), restart=True)
            controls.scene.over.append(
                Shape("ap-inch", symbol="ap-inch", at=xy(at), title=f"Fire at inch {inch}", offer=offer)
            )
    controls.button("Fire", "fire", primary=True)
    wild_buttons(controls, "one more die")
    controls.hint("aim")


def opportunity(controls: Controls[Battle], question: OpportunityFire) -> None:
    exposure = question.exposure
    ahead = [controls.state.units[exposure.unit].at, *exposure.points[exposure.reached + 1 :]]
    controls.scene.under.append(Shape("route", path(ahead)))
    controls.offer(exposure.unit, style="target aimed")
    pick_firer(controls)


def flak(controls: Controls[Battle]) -> None:
    battle, flight = controls.state, controls.state.flight
    assert flight
    for gun in members(battle, controls.seat, tuple(name for name, *_ in controls.words("fire"))):
        assert isinstance(gun, Unit)
        fates = chances.flak_fates(flight.sortie, flight.sortie.flak(battle.values, gun.type.flak))
        note = (
            f"{percent(1 - fates['gets through'])} to stop it{'; this reveals the gun' * (gun.id not in battle.units)}"
        )
        shortcut(controls, f"{gun.name} fires", f"fire {gun.id}", "fire", note=note)
    pick_firer(controls)
    controls.hint("flak")


def pick_firer(controls: Controls[Battle]) -> None:
    for name in own_pieces(controls):
        controls.offer(name, f"fire {name}", style="ready")
    controls.button("Hold fire", "hold", primary=len(controls.choices) == 1)


def brace(controls: Controls[Battle], question: Brace) -> None:
    controls.offer(question.shot.target, style="target aimed")
    controls.button("Roll", "roll", primary=True)
    wild_buttons(controls, "one more die")


def share_suppression(controls: Controls[Battle], question: ShareSuppression) -> None:
    for name in question.units:
        controls.offer(name, f"suppress {name}", style="ready")
