"""The odds page: some counters of one weapon at one target."""

from dataclasses import replace

from counterfire.engine import Note
from counterfire.gamebase.odds_form import Answer, OddsForm, Piece
from counterfire.games.air_assault import calculator
from counterfire.games.air_assault.setting import built_in_guns
from counterfire.games.air_assault.values import Values, Weapon

_SHELVES = {"weapon": "Weapons", "cannon": "Guns", "soldier": "Soldiers"}


def odds_page(values: Values, form: OddsForm) -> Answer:
    arms, most = _arms(values), calculator.MOST_SKILL
    row = form.panel("Attacking").unit("weapon", arms, "agm-114")
    weapon = arms[row.piece]
    flipped = bool(weapon.back_hit) and row.tick("flipped", "Flipped")
    hit = row.book.figure("hit", "Attack number", weapon.back_hit if flipped else weapon.hit, 0, 99)
    row.note, counters, firer = f"Attack number {hit}", 1, []
    if weapon.kind != "soldier":
        firer.append(("skill", row.count("skill", "Pilot's skill", 0, -most, most), "T-35"))
        firer.append(("for other modifiers", row.count("other", "Other modifiers", 0, -most, most), "T-35"))
    if weapon.kind == "weapon":
        counters = row.count("counters", "Counters fired at it", 1, 1, 8)

    enemies = [Piece(id_, own.name, "enemies", "Enemies") for id_, own in values.enemies.items()]
    friends = [piece._replace(shelf="Your own soldiers") for piece, own in arms.items() if own.kind == "soldier"]
    target = form.panel("Target").unit("target", [*enemies, *friends], "tank")
    target.note = "Friendly fire"
    if enemy := values.enemies.get(target.id):
        modifier = target.book.figure("modifier", "Added to rolls against it", enemy.modifier, -most, most)
        values = values.model_copy(update={"enemies": {target.id: replace(enemy, modifier=modifier)}})
        target.note = f"{modifier:+} to rolls against it" if modifier else "No modifier"

    firing = replace(weapon, hit=hit, dice=weapon.dice * counters)
    shot, name = calculator.shot_at(values, firing, target.id, firer)
    odds = shot.odds(f"{row.title} at {name}")
    several = [Note(f"Any one of the {shot.dice} dice destroys it", "T-35")] * (shot.dice > 1)
    return Answer.of(replace(odds, notes=(*odds.notes, *several, Note("Range, altitude and sight are taken as met"))))


def _arms(values: Values) -> dict[Piece, Weapon]:
    counters = {
        Piece(id_, own.name, "weapons", _SHELVES[own.kind]): own
        for id_, own in values.weapons.items()
        if own.kind in _SHELVES
    }
    return counters | {
        Piece(f"{id_}/{place}", f"{kind.name} {gun.name.lower()}", "aircraft", "Cannon", id_): gun
        for id_, kind in values.aircraft.items()
        for place, gun in built_in_guns(kind).items()
    }
