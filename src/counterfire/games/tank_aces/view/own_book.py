"""On the odds page, a team with the figures that a player's own book gives it."""

from collections.abc import Mapping

from counterfire.gamebase.odds_form import Row
from counterfire.games.tank_aces.vehicles import SpecialRule, TeamType, Weapon

_Rules = Mapping[SpecialRule, str]
_GUNS: _Rules = {"breakthrough-gun": "Breakthrough Gun", "no-he": "No HE", "full-rof-moving": "Full ROF moving"}
_TANK_GUNS: _Rules = {"stabiliser": "Stabiliser", "hen-and-chicks": "Hen and Chicks", "semi-indirect": "Semi-indirect"}
_ARMOUR: _Rules = {"protected-ammo": "Protected Ammo", "schurzen": "Schürzen", "unarmoured": "Unarmoured"}


def as_shooter(row: Row, kind: TeamType) -> TeamType:
    book, changes = row.book, dict[str, object]()
    row.note = "Machine-guns only"
    if ours := kind.gun:
        changes["gun"] = gun = Weapon(
            range=book.figure("range", "Range", ours.range, 1, 200),
            rof=book.figure("rof", "ROF", ours.rof, 1, 6),
            anti_tank=book.figure("anti-tank", "Anti-tank", ours.anti_tank, 0, 30),
            firepower=book.figure("firepower", "Firepower", ours.firepower, 1, 6),
        )
        row.note = f'Range {gun.range}", ROF {gun.rof}, AT {gun.anti_tank}, FP {gun.firepower}+'
    if kind.kind == "tank":
        changes["fifty_cals"] = heavy = book.figure("fifty-cals", ".50 cals", kind.fifty_cals, 0, 4)
        light = book.figure("machine-guns", "Other MGs", kind.machine_guns, 0, 4)
        changes["machine_guns"] = light
        if not (ours or heavy or light):
            row.form.faults.append(f"{kind.name} has no main gun, so it needs a machine-gun.")
            return kind
    offered = {**(_TANK_GUNS if kind.kind == "tank" else {}), **_GUNS} if ours else {}
    return kind.model_copy(update=changes | {"rules": _rules(row, kind, offered)})


def as_target(row: Row, kind: TeamType) -> TeamType:
    if kind.kind != "tank":
        rules = _rules(row, kind, {"gun-shield": "Gun shield"} if kind.kind == "gun" else {})
        shield = "with a shield" if "gun-shield" in rules else "with no shield"
        row.note = "Infantry" if kind.kind == "infantry" else f"A gun {shield}"
        return kind.model_copy(update={"rules": rules})
    front = row.book.figure("front", "Front armour", kind.front, 0, 30)
    side = row.book.figure("side", "Side armour", kind.side, 0, 30)
    kind = kind.model_copy(update={"front": front, "side": side, "rules": _rules(row, kind, _ARMOUR)})
    row.note = f"Armour: front {front}, side {side}" if kind.armoured else "Unarmoured"
    return kind


def _rules(row: Row, kind: TeamType, offered: _Rules) -> tuple[SpecialRule, ...]:
    ticked = [rule for rule, name in offered.items() if row.book.tick(rule, name, rule in kind.rules)]
    return (*ticked, *(rule for rule in kind.rules if rule not in offered))
