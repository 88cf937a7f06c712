"""Controls for setting up, pulses, and the orders that groups are given."""

from collections.abc import Iterator, Mapping, Sequence

from counterfire.engine.outlook import outlook
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.open_table.drawing import circle, path, to_point
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.gamebase.wording import counted
from counterfire.games.air_power.dice import in_words
from counterfire.games.air_power.log_text import chain_in_words, price
from counterfire.games.air_power.rules import artillery, fire, movement, pulses
from counterfire.games.air_power.rules.activation import members
from counterfire.games.air_power.rules.air_attack import visible
from counterfire.games.air_power.rules.charge import PlanAssault
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.games.air_power.view.controls import (
    as_followers,
    own_pieces,
    shortcut,
    spends_wild_dice_unasked,
    wild_buttons,
)
from counterfire.games.air_power.view.trays import AIR, SPECIAL, STAFF, dice_of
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
        controls.offer(name, style="ready named", drag=to_point(verb=f"place {name}"))
    controls.leave_out("place")
    controls.button("Ready", "ready", primary=True)
    controls.hint("deploy")


def chain(controls: Controls[Battle]) -> None:
    tray = controls.state.armies[controls.seat].tray
    for face in tray.chains:
        _, hand = tray.pick_up(face)
        worth = chain_in_words(hand.dice, hand.aircraft)
        controls.button(f"The {face}s", f"chain {face}", worth, primary=True, dice=dice_of(hand))
    controls.button("Special Air Mission", "special", "a pulse of its own", dice=(SPECIAL,))
    controls.button("Reconnaissance", "scout", "before this pulse", dice=(SPECIAL,))
    controls.button("Staff pulse", "staff", "Staff Orders and Wild Dice", dice=(STAFF,))
    controls.button("Wait", "wait", "until after the enemy's next pulse")
    if tray.chains:
        controls.hint("chain")
        if any(tray.pick_up(face)[1].aircraft for face in tray.chains):
            controls.scene.topic = "air-chain"
    else:
        _give_up_button(controls)
    if tray.wild:
        controls.scene.topic = "wild-dice"
        controls.scene.hint = "A purple star is a Wild Die. Spend it this turn, on one more order or on a roll."
        controls.scene.hint += " A unit that is hit spends one by itself." * spends_wild_dice_unasked(controls)


def _give_up_button(controls: Controls[Battle]) -> None:
    """There is no passing (C-10), so this takes a pulse and ends it at once."""
    tray, special = controls.state.armies[controls.seat].tray, "special" in controls.choices
    last = tray.specials <= special
    ending = "end turn" if special and last and "staff" in controls.choices else "end"
    offer = Offer(("special" if special else "staff", ending))
    note = "gives up a Special Air Mission" if special else "gives up any Wild Dice" * bool(tray.wild)
    if offer.choices[0] in controls.choices:
        controls.scene.buttons.append(Button("End your turn" if last else "End pulse", offer, note, ends=True))


def orders(controls: Controls[Battle]) -> None:
    battle, hand = controls.state, controls.state.hand
    companies = {name: _with_company(controls, name) for (name,) in controls.words("order")}
    for name in own_pieces(controls):
        begun = _begin_order(controls, companies[name]) if name in companies else (f"order {name}",)
        controls.offer(name, *begun, style="ready", warning=_reveals(controls, name))
    _targets_from_above(controls)
    controls.button("Fly an aircraft", "fly", primary=True, dice=(AIR,))
    _routine_orders(controls, companies)
    controls.button("Fly a Special Air Mission", "fly special", dice=(SPECIAL,), folded=bool(hand.dice))
    _restock_buttons(controls)
    wild_buttons(controls, "one more order", folded=bool(hand.dice))
    controls.button("Call artillery", "artillery", "for a Staff Order", dice=(STAFF,))
    controls.button("Call for smoke", "smoke", "for a Staff Order", dice=(STAFF,), folded=True)
    for blind in battle.blinds.values():
        controls.button(f"Reveal {blind.name}", f"reveal {blind.id}", folded=True)
    _end_buttons(controls)
    controls.hint("aircraft" if "fly" in controls.choices else "orders" if hand.dice else "")
    if not controls.scene.topic and "add staff" in controls.choices:
        controls.scene.hint = "A flag in your tray is a Staff Order: a spare order, which keeps until you spend it."


def _restock_buttons(controls: Controls[Battle]) -> None:
    """The one that keeps most of the hand is in view, and is the main button when the dice have no other use."""
    hand, ways = controls.state.hand, [paid for (paid,) in controls.words("restock")]
    if hand.face == 6:
        # Saved one at a time, each 6 buys a Staff Order. Saved together, they buy one fewer.
        ways = [paid for paid in ways if paid == "1" or not paid.isdigit()]
        controls.leave_out("restock")
    idle = not (controls.words("order") or "fly" in controls.choices)
    most = max(filter(str.isdigit, ways), key=int, default="")
    for paid in ways:
        six = paid in ("1", "six")
        note = f"as {counted(pulses.bought(paid), 'Staff Order')}, for {'later' if six else 'a later turn'}"
        label = f"Save {price('six' if six else paid)}"
        controls.button(label, f"restock {paid}", note, primary=idle and paid == most, folded=paid != most)
    if hand.face and (spare := hand.dice - hand.staff) > 0 and not most:
        why = "no room for more Staff Orders" if spare > 1 or hand.face == 6 else "it takes two dice, or a 6"
        controls.scene.buttons.append(Button("Save dice", Offer(()), why, barred=True, folded=True))


def _end_buttons(controls: Controls[Battle]) -> None:
    battle, last = controls.state, "end turn" in controls.choices
    idle = members(battle, controls.seat, tuple(name for (name,) in controls.words("order")))
    unspent = "fly" in controls.choices or any(paid.isdigit() for (paid,) in controls.words("restock"))
    unspent = unspent or any(_wants_an_order(battle, piece) for piece in idle)
    warning = "The dice in your hand will be lost. Stop here?" * unspent
    lost = f"gives up {in_words(held)}" if (held := battle.hand.dice + battle.hand.aircraft) else ""
    if last:
        offer = Offer(("end turn",), warning=warning)
        controls.scene.buttons.append(Button("End your turn", offer, lost, not unspent, ends=True))
    ahead = outlook(battle, controls.seat, ["end"], (pulses.NextPulse, pulses.ChooseChain, pulses.GiveOrders))
    label, note = "End turn" if ahead.ends else "End pulse", "to spend Staff Orders later" if last else lost
    controls.scene.buttons.append(
        Button(label, Offer(("end",), warning=warning), note, not (unspent or last), ends=True)
    )


def _wants_an_order(battle: Battle, piece: Unit | Blind) -> bool:
    """Leaving a unit hidden is no waste, and nor is leaving one that is at its post with nothing to do."""
    if piece.id in battle.armies[piece.side].hiding:
        return False
    if not isinstance(piece, Unit) or piece.suppressed or piece.disruption or piece.id in battle.reserves:
        return True
    at_its_post = not piece.type.move or battle.setting.objective.region.holds(piece.at)
    return not at_its_post or _has_a_shot(battle, piece)


def _has_a_shot(battle: Battle, unit: Unit) -> bool:
    return any(not fire.why_not_fire(battle, unit, enemy) for enemy in battle.enemies(unit.side))


def _begin_order(controls: Controls[Battle], question: FormGroup) -> tuple[str, ...]:
    """The leader with its company. If only one order could follow, that too."""
    following = question.choices(controls.state, controls.seat) if len(question.group) == 1 else []
    return (*_forming(question.group), *(following if len(following) == 1 else ()))


def _forming(group: Sequence[str]) -> tuple[str, ...]:
    return (f"order {group[0]}", *(f"with {name}" for name in group[1:]))


def _with_company(controls: Controls[Battle], name: str, shaken_only: bool = False) -> FormGroup:
    """Who comes along unless the player says otherwise: those of the leader's pace first, and then the nearest.

    Guns keep to themselves, unless it is to rally, and hidden units stay hidden.
    """
    battle, seat = controls.state, controls.seat
    question, leader = FormGroup(seat, (name,)), battle.own(seat, name)
    if not isinstance(leader, Unit):
        return question
    others = [*battle.force(seat), *(unit for unit in battle.reserves.values() if unit.side == seat)]
    others.sort(key=lambda unit: (unit.type.move != leader.type.move, plane.distance(unit.at, leader.at)))
    for unit in others:
        wanted = unit.disruption if shaken_only else bool(unit.type.move) == bool(leader.type.move)
        if wanted and question.allows(battle, f"with {unit.id}"):
            question = question.but(group=(*question.group, unit.id))
    return question


def _routine_orders(controls: Controls[Battle], companies: Mapping[str, FormGroup]) -> None:
    """A button for each order that needs no more thought. No unit is in two groups for the same order."""
    battle, seat = controls.state, controls.seat
    hiding = battle.armies[seat].hiding
    ready = members(battle, seat, tuple(name for name in companies if name not in hiding))
    for piece in filter(movement.pinned, ready):
        _group_button(controls, "Steady", (piece.id,), "unsuppress", "Remove Suppression")
    ready = [piece for piece in ready if not movement.pinned(piece)]
    movers = [companies[piece.id].group for piece in ready if not isinstance(piece, Unit) or piece.type.move]
    for group in _apart([group for group in movers if group[0] not in battle.reserves]):
        _group_button(controls, "Move", group, "move 1", "Move and Fire")
    guns = (piece for piece in ready if isinstance(piece, Unit) and piece.id in battle.units and not piece.type.move)
    for group in _apart([companies[gun.id].group for gun in guns if _has_a_shot(battle, gun)]):
        _group_button(controls, "Order", group, "move 1", "Move and Fire")
    for group in _apart([companies[piece.id].group for piece in ready if piece.id in battle.reserves]):
        _group_button(controls, "Commit", group, "commit", "from the reserves")
    shaken = [piece for piece in ready if isinstance(piece, Unit) and piece.disruption]
    shaken.sort(key=lambda unit: unit.disruption)
    for group in _apart([_with_company(controls, unit.id, shaken_only=True).group for unit in shaken]):
        _group_button(controls, "Rally", group, "rally", "remove Disruption")


def _apart(groups: Sequence[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """The largest groups that share no unit. Of two of one size, the later is taken."""
    taken = set[str]()
    for group in sorted(groups, key=len)[::-1]:
        if taken.isdisjoint(group):
            taken.update(group)
            yield group


def _group_button(controls: Controls[Battle], verb: str, group: tuple[str, ...], order: str, note: str) -> None:
    """The table names its leader, and pointing at it rings the group."""
    leader, *others = members(controls.state, controls.seat, group)
    rings = "".join(circle(each.at, INCH) for each in (leader, *others) if each.id not in controls.state.reserves)
    note = f"with {others[0].name if len(others) == 1 else f'{len(others)} more'}" if others else note
    controls.scene.fit(leader.id, "named")
    shortcut(controls, f"{verb} {leader.name}", *_forming(group), order, note=note, trail=rings)


def _targets_from_above(controls: Controls[Battle]) -> None:
    """A click on an enemy lines up an aircraft or, if there is none, the artillery."""
    battle, seat = controls.state, controls.seat
    means = next((choice for choice in ("fly", "fly special", "artillery") if choice in controls.choices), "")
    # With orders to give, rings on the enemy would draw the eye and the camera away from one's own units.
    style = "target" * (means == "fly" or not battle.hand.dice)
    for name in (artillery.observed if means == "artillery" else visible)(battle, seat) if means else ():
        controls.offer(name, means, f"target {name}", style=style)


def _reveals(controls: Controls[Battle], name: str) -> str:
    return "Giving a hidden unit an order reveals it." * (name in controls.state.armies[controls.seat].hiding)


def group(controls: Controls[Battle], question: FormGroup) -> None:
    battle = controls.state
    for name in own_pieces(controls):
        if name in question.group:
            controls.offer(name, *_without(controls, question, name), style="selected", restart=True)
        else:
            controls.offer(name, f"with {name}", style="ready", warning=_reveals(controls, name))
    as_followers(controls, question.group[1:])
    if isinstance(leader := members(battle, controls.seat, question.group)[0], Unit) and leader.id in battle.units:
        controls.scene.under.append(Shape("ap-zone", circle(leader.at, battle.values.command.radius * INCH)))
    controls.button("Remove Suppression", "unsuppress", primary=True)
    controls.button("Move and Fire", "move 1", "for 1 die", primary="unsuppress" not in controls.choices)
    controls.button("Double move", "move 2", "for 2 dice; weaker fire")
    controls.button("Triple move", "move 3", "for 3 dice; much weaker fire", folded=True)
    controls.button("Commit Reserves", "commit", primary=True)
    controls.button("Rally", "rally", "remove Disruption")
    controls.button("Disengage", "disengage", "fall back, drawing no fire", folded=True)
    _assaults(controls, question)
    wild_buttons(controls, "a sure 6 to move, or a die to rally", folded=True)
    controls.hint("group")


def _without(controls: Controls[Battle], question: FormGroup, name: str) -> tuple[str, ...]:
    """The draft again with a member left out. A click on the leader leaves out all the others."""
    leader, *others = question.group
    if not (controls.can_restart and others):
        return ()
    return _forming([leader, *(other for other in others if name not in (leader, other))])


def _assaults(controls: Controls[Battle], question: FormGroup) -> None:
    """The leader assaults by itself, so a click on an enemy drops the rest of the group."""
    battle, leader = controls.state, question.group[0]
    alone, restart = question.but(group=(leader,)), len(question.group) > 1 and controls.can_restart
    for enemy in battle.enemies(controls.seat):
        choices = (*[f"order {leader}"] * restart, f"assault {enemy.id}")
        if (alone.but(wild=False) if restart else question).allows(battle, choices[-1]):
            controls.offer(enemy.id, *choices, style="target", restart=restart)
            controls.scene.buttons.append(
                Button(f"Assault {enemy.name}", Offer(choices, restart), "the leader charges")
            )


def assault(controls: Controls[Battle], question: PlanAssault) -> None:
    battle, lengths = controls.state, question.lengths(controls.state)
    for name in own_pieces(controls):
        if name in question.attackers:
            controls.offer(name, style="selected")
            controls.scene.under.append(Shape("route", path([battle.units[name].at, battle.units[question.target].at])))
        else:
            controls.offer(name, f"with {name}", style="ready")
    controls.offer(question.target, f"charge {lengths[0]}", style="target aimed")
    for moves in lengths:
        label = ("Charge", "Charge, double move", "Charge, triple move")[moves - 1]
        dice = moves * len(question.attackers)
        controls.button(label, f"charge {moves}", f"for {in_words(dice)}", moves == lengths[0])
