"""Each side's dice, laid out in its tray to be picked up and spent."""

from collections.abc import Iterator
from typing import NamedTuple

from counterfire.gamebase.scene import Offer, Shape
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.view.board import box, tray_end, tray_line

_PITCH, _GAP = 35, 20


class _Die(NamedTuple):
    symbol: str
    style: str
    title: str
    choices: tuple[str, ...] = ()
    """A click makes the first of these that is legal."""


def tray(battle: Battle, side: str, legal: list[str]) -> Iterator[Shape]:
    line, army, left = tray_line(battle.setting, side), battle.armies[side], 150.0
    yield Shape("ap-tray-name", text=battle.setting.sides[side].name[:14], at=(62, line - 10))
    yield Shape("ap-tray-note", text=f"Morale {army.morale}", at=(62, line + 12))
    figures = [
        f"{army.command_dice} Command Dice",
        *[f"{army.air_power_dice} Air Power Dice"] * battle.setting.air_power,
    ]
    for number, text in enumerate([*figures, *[f"{len(army.hiding)} hidden"] * bool(army.hiding)]):
        yield Shape("ap-tray-label", text=text, at=(tray_end(battle.setting) - 125, line - 17 + 17 * number))
    for label, dice in _heaps(battle, side):
        wide = max(len(dice) * _PITCH, 6 * len(label))
        if label == "In hand":
            yield Shape("ap-hand", box(left - 6, line - 29, left + wide + 6, line + 29))
        yield Shape("ap-tray-label", text=label, at=(left + wide / 2, line + 21))
        for number, die in enumerate(dice):
            offer = next((Offer((choice,)) for choice in die.choices if choice in legal), None)
            at = left + wide / 2 + (number - (len(dice) - 1) / 2) * _PITCH, line - 7
            yield Shape(f"ap-die {die.style}", symbol=die.symbol, at=at, title=die.title, offer=offer)
        left += wide + _GAP


def _heaps(battle: Battle, side: str) -> Iterator[tuple[str, list[_Die]]]:
    army, hand = battle.armies[side], battle.hand
    if side == battle.side and (hand.dice or hand.aircraft):
        held = [_Die(f"ap-die-{hand.face}" if hand.face else "ap-die-wild", "", "A Command Die")] * (
            hand.dice - hand.staff
        )
        held += [_Die("ap-staff", "ap-staff", "A Staff Order")] * hand.staff
        yield "In hand", held + [_Die("ap-die-air", "ap-air", "Fly this aircraft", ("fly",))] * hand.aircraft
    for face in army.tray.chains:
        title, choices = f"The chain of {face}s", (f"chain {face}", *["add six"] * (face == 6))
        _, chain = army.tray.pick_up(face)
        dice = [_Die(f"ap-die-{face}", "", title, choices)] * chain.dice
        yield f"{face}s", dice + [_Die("ap-die-air", "ap-air", title, choices)] * chain.aircraft
    special = _Die("ap-die-air", "ap-special", "A Special Air Mission", ("special", "fly special", "boost attack"))
    wild = _Die("ap-die-wild", "ap-wild", "A Wild Die", ("add wild", "staff"))
    staff = [_Die("ap-staff", "ap-staff", "A Staff Order", ("add staff", "staff"))] * (army.staff - army.stocked)
    staff += [_Die("ap-staff", "ap-staff ap-stocked", "A Staff Order for next turn")] * army.stocked
    heaps = {"Special": [special] * army.tray.specials, "Wild": [wild] * army.tray.wild, "Staff": staff}
    yield from ((label, dice) for label, dice in heaps.items() if dice)
