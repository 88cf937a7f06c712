"""The tables of the rule reference."""

from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Table
from counterfire.gamebase.wording import counted
from counterfire.games.tank_aces.values import Mobility, Values
from counterfire.games.tank_aces.vehicles import Entry, TeamType, Weapon
from counterfire.games.tank_aces.view import diagrams

_SPELT = {
    "schurzen": "side skirts (Schürzen)",
    "no-he": "no high explosive",
    "full-rof-moving": "all its shots on the move",
}


def _weapon(weapon: Weapon) -> str:
    shots = counted(weapon.rof, "shot")
    return f'range {weapon.range}", {shots}, Anti-tank {weapon.anti_tank}, Firepower {weapon.firepower}+'


def team_facts(kind: TeamType, speeds: Mobility) -> tuple[Fact, ...]:
    rules = [_SPELT.get(rule, rule.replace("-", " ")) for rule in kind.rules]
    rules += [f"bombards {_weapon(kind.bombardment)}"] if kind.bombardment else []
    plates = "none" if "unarmoured" in kind.rules else f"front {kind.front}, side {kind.side}, top {kind.top}"
    armour = Fact("Armour", plates, kind.source_of("side"))
    counts = {"light": kind.machine_guns, "heavy": kind.fifty_cals}
    mounted = ", ".join(f"{count} {name}" for name, count in counts.items() if count)
    machine_guns = Fact("Machine-guns", mounted or "none", kind.source_of("machine_guns"))
    on_road = f', road {speeds.road}"' if speeds.runs_on != "tracks" else ""
    running = f", on {speeds.runs_on}" if speeds.runs_on != "tracks" else ""
    return (
        *([armour] if kind.kind == "tank" else []),
        Fact("Gun", _weapon(kind.gun) if kind.gun else "none", kind.source_of("gun")),
        *([machine_guns] if kind.kind == "tank" else []),
        Fact("Move", f'{speeds.cross_country}"{on_road}, rough {speeds.rough}"{running}', speeds.source),
        Fact("Rules", ", ".join(rules) or "none", kind.source_of("rules")),
    )


def _row(label: str, entry: Entry, *fields: str) -> tuple[Fact, ...]:
    cells = (Fact(own.replace("_", " ").capitalize(), str(getattr(entry, own)), entry.source_of(own)) for own in fields)
    return Fact(label, diagrams.with_doubt(entry)), *cells


def tables(values: Values) -> list[Table]:
    return [
        Table(
            "Vehicles",
            [
                (*_row("Vehicle", own, "points"), Fact("Id", id_), *team_facts(own, values.mobility[own.mobility]))
                for id_, own in values.vehicles.items()
            ],
        ),
        Table(
            "Infantry and guns",
            [(*_row("Team", own), *team_facts(own, values.mobility[own.mobility])) for own in values.troops.values()],
        ),
        *diagrams.tables(values),
        Table(
            "Skill",
            [_row("Skill", own, "test", "hit_on", "tank_command", "other_command") for own in values.skills.values()],
        ),
        Table("Motivation", [_row("Motivation", own, "test") for own in values.motivations.values()]),
        Table(
            "Movement",
            [_row("Mobility", own, "cross_country", "road", "rough", "double") for own in values.mobility.values()],
        ),
        Table("Terrain", [_row("Terrain", own, "going", "sight") for own in values.terrain.values()]),
        Table(
            "Other weapons", [_row("Weapon", own, "range", "anti_tank", "firepower") for own in values.weapons.values()]
        ),
        Table("Other figures", [_row("Figure", own, "value", "rule") for own in values.figures.values()]),
    ]
