"""Controls for setting up, pulses, groups, moves and fire."""

from counterfire.engine.outlook import outlook
from counterfire.gamebase.controls import Controls, could_still
from counterfire.gamebase.open_table.drawing import path, to_face, to_point, xy
from counterfire.gamebase.scene import Offer, Shape
from counterfire.games.air_power.rules import movement, pulses
from counterfire.games.air_power.rules.activation import Act, Activation, members
from counterfire.games.air_power.rules.fire import Aim
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.opportunity import Exposure, OpportunityFire
from counterfire.games.air_power.state import Battle, Unit
from counterfire.games.air_power.view.board import ring
from counterfire.games.air_power.view.controls import enemy_pieces, own_pieces, wild_buttons
from counterfire.space import plane
from counterfire.space.plane import INCH


def deploy(controls: Controls[Battle]) -> None:
    battle, side = controls.state, controls.state.setting.sides[controls.seat]
    ground, inward = battle.ground, battle.setting.forward(side.id)
    ends = [ground.on_edge(side.edge, corner) for corner in ((0, 0), (ground.width, ground.depth))]
    for depth, style in [(side.deploy, "range"), *[(side.hide, "ap-zone")] * bool(side.hidden)]:
        far = [ground.clamped(plane.step(end, inward, (depth - 0.5) * INCH)) for end in reversed(ends)]
        controls.scene.under.append(Shape(style, path([*ends, *far], close=True)))
    for name in (name for name in own_pieces(controls) if name not in battle.reserves):
        controls.offer(name, style="ready", drag=to_point(verb=f"place {name}"))
    controls.leave_out("place")
    controls.button("Ready", "ready", primary=True)
    controls.hint("deploy")


def chain(controls: Controls[Battle]) -> None:
    tray = controls.state.armies[controls.seat].tray
    for face in tray.chains:
        _, hand = tray.pick_up(face)
        parts = [f"{hand.dice} {'order' if hand.dice == 1 else 'orders'}"] * bool(hand.dice)
        parts += [f"{hand.aircraft} aircraft"] * bool(hand.aircraft)
        controls.button(f"The {face}s", f"chain {face}", " and ".join(parts))
    controls.button("Special Air Mission", "special", "as a pulse of its own")
    controls.button("Send a reconnaissance aircraft", "scout", "for a Special Air Mission")
    controls.button("Staff pulse", "staff", "Staff Orders and Wild Dice")
    controls.hint("chain")


def orders(controls: Controls[Battle]) -> None:
    battle, hand = controls.state, controls.state.hand
    for name in own_pieces(controls):
        controls.offer(name, f"order {name}", style="ready", warning=_reveals(controls, name))
    controls.button("Fly an aircraft", "fly", primary=True)
    controls.button("Fly a Special Air Mission", "fly special")
    controls.button("Call artillery", "artillery", "for a Staff Order")
    for blind in battle.blinds.values():
        controls.button(f"Reveal {blind.name}", f"reveal {blind.id}")
    if not hand.dice:
        wild_buttons(controls, "another order")
    for paid in (*map(str, range(1, hand.dice + 1)), "wild", "six"):
        cost = {"wild": "a Wild Die", "six": "a 6", "1": "1 die"}.get(paid, f"{paid} dice")
        controls.button(f"Staff Orders +{pulses.bought(paid)}", f"restock {paid}", f"restock, for {cost}")
    unspent = bool(hand.dice or hand.aircraft)
    ahead = outlook(battle, controls.seat, ["end"], (pulses.NextPulse, pulses.ChooseChain, pulses.GiveOrders))
    label, warning = "End turn" if ahead.ends else "End pulse", "The dice in your hand will be lost." * unspent
    controls.button(label, "end", primary=not unspent, warning=warning)
    controls.hint("orders")


def _reveals(controls: Controls[Battle], name: str) -> str:
    return "Giving a hidden unit an order reveals it." * (name in controls.state.armies[controls.seat].hiding)


def group(controls: Controls[Battle], question: FormGroup) -> None:
    battle = controls.state
    for name in own_pieces(controls):
        if name in question.group:
            controls.offer(name, style="selected")
        else:
            controls.offer(name, f"with {name}", style="ready", warning=_reveals(controls, name))
    if isinstance(leader := members(battle, controls.seat, question.group)[0], Unit) and leader.id in battle.units:
        controls.scene.under.append(Shape("ap-zone", ring(leader.at, battle.values.command.radius)))
    controls.button("Remove Suppression", "unsuppress", primary=True)
    controls.button("Move and Fire", "move 1", "1 die", primary="unsuppress" not in controls.choices)
    controls.button("Double move", "move 2", "2 dice; fire −1D")
    controls.button("Triple move", "move 3", "3 dice; fire −2D")
    controls.button("Commit Reserves", "commit", primary=True)
    controls.button("Rally", "rally", "remove Disruption")
    controls.button("Disengage", "disengage", "fall back, drawing no fire")
    wild_buttons(controls, "a sure 6 to move, or +1D to rally")
    controls.hint("group")


def activation(controls: Controls[Battle], question: Activation) -> None:
    for name in own_pieces(controls):
        drag = to_point(Offer((f"unit {name}",))) if name in question.may_move else None
        controls.offer(name, f"unit {name}", style="ready", drag=drag)
    _group_done(controls, question)
    controls.hint("activation")


def _group_done(controls: Controls[Battle], question: Activation) -> None:
    """With nothing left in hand, the pulse ends by itself."""
    battle = controls.state
    orders = next(step for step in reversed(battle.steps) if isinstance(step, pulses.GiveOrders))
    ends = orders.choices(battle, controls.seat) == ["end"]
    able = members(battle, controls.seat, (*question.may_move, *question.may_fire))
    waste = could_still((piece.name for piece in able if f"unit {piece.id}" in controls.choices), "act")
    controls.button("Group done", "done", "this ends your pulse" * ends, warning=waste * ends)


def act(controls: Controls[Battle], question: Act) -> None:
    battle, scene, may_move = controls.state, controls.scene, question.unit in question.group.may_move
    for name in (name for name in own_pieces(controls) if controls.can_restart):
        drag = to_point(Offer((f"unit {name}",), restart=True)) if name in question.group.may_move else None
        style = "ready" if question.group.allows(battle, f"unit {name}") and name != question.unit else ""
        controls.offer(name, f"unit {name}", style=style, drag=drag, restart=True)
    controls.offer(question.unit, style="selected", drag=to_point() if may_move else None)
    for name in enemy_pieces(controls):
        controls.offer(name, f"{'spot' if name in battle.blinds else 'target'} {name}", style="target")
    for feature in (each for each in battle.ground.features.values() if f"spot {each.id}" in controls.choices):
        offer = Offer((f"spot {feature.id}",), trail=path(feature.region.corners, close=True))
        at = xy(battle.ground.clamped((feature.region.box[2], feature.middle[1])))
        scene.over.append(Shape("ap-look", symbol="ap-look", at=at, title=f"Search {feature.name}", offer=offer))
    if may_move:
        _reach(controls, question)
    stay = "Stay in reserve" if question.unit in battle.reserves else "Stay here" if may_move else "Hold fire"
    controls.button(stay, "stay", primary=question.facing is not None)
    controls.hint("unit")


def _reach(controls: Controls[Battle], question: Act) -> None:
    battle, scene, piece = controls.state, controls.scene, question.piece(controls.state)
    limit = list(movement.farthest(battle, piece, question.group.allowance(piece), 72))
    if piece.id in battle.reserves:
        limit += [movement.start_of(battle, piece, at) for at in (limit[-1], limit[0])]
    elif isinstance(piece, Unit):
        facing = piece.facing if question.facing is None else question.facing
        at, turn = xy(plane.step(piece.at, facing, 170)), to_face(piece.at)
        scene.over.append(Shape("handle", symbol="ap-turn", at=at, angle=facing, drag=turn))
    scene.under.append(Shape("range", path(limit, close=True)))
    scene.tap = to_point()
    controls.leave_out("to")


def aim(controls: Controls[Battle], question: Aim) -> None:
    battle, shot = controls.state, question.shot
    controls.offer(shot.firer, style="selected")
    controls.offer(shot.target, "fire", style="target aimed")
    controls.scene.under.append(Shape("line-of-fire", path([battle.units[shot.firer].at, shot.where(battle)[1]])))
    if isinstance(exposure := battle.steps[-2], Exposure) and len(exposure.points) > 1:
        controls.scene.under.append(Shape("route", path(exposure.points)))
        for inch, at in enumerate(exposure.points if controls.can_restart else (), 1):
            offer = Offer((f"fire {shot.firer} {inch}",), restart=True)
            controls.scene.over.append(
                Shape("ap-inch", symbol="ap-inch", at=xy(at), title=f"Fire at inch {inch}", offer=offer)
            )
    controls.button("Fire", "fire", primary=True)
    wild_buttons(controls, "+1D")
    controls.hint("aim")


def opportunity(controls: Controls[Battle], question: OpportunityFire) -> None:
    exposure = question.exposure
    ahead = [controls.state.units[exposure.unit].at, *exposure.points[exposure.reached + 1 :]]
    controls.scene.under.append(Shape("route", path(ahead)))
    controls.offer(exposure.unit, style="target aimed")
    pick_firer(controls)


def pick_firer(controls: Controls[Battle]) -> None:
    for name in own_pieces(controls):
        controls.offer(name, f"fire {name}", style="ready")
    controls.button("Hold fire", "hold", primary=len(controls.choices) == 1)
