"""The road and the tanks, in the words of the one renderer."""

from counterfire import kit
from counterfire_duel.rules import Duel

SPACE = 80


def board(duel: Duel) -> kit.Board:
    width, spaces = SPACE * (duel.scenario.length + 1), range(1, duel.scenario.length + 1)
    shapes = [kit.Shape("duel-field", f"M0 0h{width}v240H0z"), *(kit.Shape("duel-road", _square(n)) for n in spaces)]
    return kit.Board((0, 0, width, 240), shapes, [], "")


def scene(view: kit.View[Duel]) -> kit.Scene:
    """The renderer gives a button to any choice that nothing here offers."""
    duel = view.state
    drawn = kit.Scene(
        f"Turn {duel.turn} of {duel.scenario.turns}", view.seat if view.asked and view.seat else "", (), ""
    )
    for seat, space in duel.at.items():
        hits = f"{duel.hits[seat]} of {duel.tank.armour}"
        card = kit.Card(f"{seat.title()}'s tank", (kit.Fact("Hits", hits),), "D-3", seat)
        drawn.pieces.append(kit.Piece(seat, (SPACE * space, 120), seat, "duel-tank", seat.title(), hits, card))
    for choice in (choice for choice in view.choices if choice != "fire"):
        space = int(choice.removeprefix("to "))
        drawn.under.append(kit.Shape("lit", _square(space), title=f"Move to space {space}", offer=kit.Offer((choice,))))
    return drawn


def _square(space: int) -> str:
    return f"M{SPACE * (space - 0.5)} 80h{SPACE}v80h-{SPACE}z"
