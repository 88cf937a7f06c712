"""An Ogre's record sheet: a box for each weapon and each tread unit (O-32, O-33)."""

from counterfire.gamebase.printing.blocks import Block, Boxes, Heading, Together
from counterfire.games.airstrike.rules.ogres import movement
from counterfire.games.airstrike.state import Unit


def record_sheet(ogre: Unit) -> Block:
    sheet = ogre.type
    parts: list[Block] = [Heading(f"{ogre.name}: size {sheet.size}, {ogre.points} points")]
    for name, weapon in sheet.weapons.items():
        figures = f"attack {weapon.attack}, range {weapon.range}, defence {weapon.defence}"
        parts.append(Boxes(f"{name.capitalize()}: {figures}", [""] * weapon.barrels))
        if weapon.shots and weapon.shots > weapon.barrels:
            parts.append(Boxes("Its missiles", [""] * weapon.shots))
    for move in range(sheet.move[0], 0, -1):
        treads = [left for left in range(sheet.treads, 0, -1) if movement(ogre.but(treads=left)) == move]
        parts.append(Boxes(f"Treads left: move {move}", [str(left) for left in treads]))
    return Together(parts)
