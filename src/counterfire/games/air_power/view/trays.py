"""Each side's dice as real dice: in its tray, and on the buttons that spend them."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Die, Heap, Tray, memo_by_identity
from counterfire.gamebase.wording import counted
from counterfire.games.air_power.chains import Hand
from counterfire.games.air_power.log_text import chain_in_words
from counterfire.games.air_power.state import Army, Battle

AIR, SPECIAL = Die(0, "ap-mark-air", "ap-air"), Die(0, "ap-mark-air", "ap-special")
WILD, STAFF = Die(0, "ap-mark-wild", "ap-wild"), Die(0, "ap-mark-staff", "ap-staff")
_STOCKED = Die(0, "ap-mark-staff", "ap-staff ap-stocked")
SPENT_AS_WILD = {"wild": WILD, "six": Die(6), "staff": STAFF}


def dice_of(hand: Hand) -> tuple[Die, ...]:
    own = Die(hand.face) if hand.face else WILD
    return (own,) * (hand.dice - hand.staff) + (STAFF,) * hand.staff + (AIR,) * hand.aircraft


def trays(battle: Battle) -> list[Tray]:
    sides = battle.armies if battle.turn and not battle.result else ()
    return [_tray(battle, side) for side in sides]


def _tray(battle: Battle, side: str) -> Tray:
    army, hand = battle.armies[side], side == battle.side and battle.hand
    made_from = hand, army.tray, army.staff, army.stocked, army.hiding, *battle.reserves.values()
    return memo_by_identity(_laid_out, battle, side, *made_from)


def _laid_out(battle: Battle, side: str, *_: object) -> Tray:
    return Tray(side, tuple(_heaps(battle, side)), _note(battle, side))


def _note(battle: Battle, side: str) -> str:
    waiting = sum(unit.side == side for unit in battle.reserves.values())
    figures = {"hidden": len(battle.armies[side].hiding), "in reserve": waiting}
    return ", ".join(f"{count} {what}" for what, count in figures.items() if count) or _dice_left(battle, side)


def _dice_left(battle: Battle, side: str) -> str:
    return "" if any(_heaps(battle, side)) else "no dice left"


def _heaps(battle: Battle, side: str) -> Iterator[Heap]:
    army, hand = battle.armies[side], battle.hand
    if side == battle.side and (hand.dice or hand.aircraft):
        yield Heap("In hand", f"In hand: {chain_in_words(hand.dice, hand.aircraft)}", dice_of(hand), in_hand=True)
    for face in army.tray.chains:
        _, chain = army.tray.pick_up(face)
        yield Heap(f"{face}s", f"The {face}s: {chain_in_words(chain.dice, chain.aircraft)}", dice_of(chain))
    yield from (heap for heap in _loose(army) if heap.dice)


def _loose(army: Army) -> Iterator[Heap]:
    specials, wild = army.tray.specials, army.tray.wild
    yield Heap("Special", counted(specials, "Special Air Mission"), (SPECIAL,) * specials)
    yield Heap("Wild", f"{counted(wild, 'Wild Die', 'Wild Dice')}, for an order or a roll", (WILD,) * wild)
    title = f"{counted(army.staff, 'Staff Order')}, kept until spent on an order, a roll or artillery"
    title += f"; {army.stocked} of them for next turn" * bool(army.stocked)
    yield Heap("Staff Orders", title, (STAFF,) * (army.staff - army.stocked) + (_STOCKED,) * army.stocked)
