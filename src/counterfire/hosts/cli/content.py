"""Commands for people who make scenarios, maps and overrides."""

import json
from pathlib import Path
from typing import Annotated

import typer

from counterfire.api import catalogue, checking, packing
from counterfire.files import disk, packs
from counterfire.files.outputs import Output, beginning_with
from counterfire.files.schema import reading
from counterfire.hosts.cli.arguments import AsJson, Overrides, ScenarioName
from counterfire.hosts.cli.output import print_json, say

commands = typer.Typer()

_MAP = Output("a map", lambda path: checking.kind_of(disk.read_toml(path)).name == "map")
_PACK = Output("a pack", beginning_with(b"PK\x03\x04.{26}" + packs.LABEL.encode()))


@commands.command()
def check(
    file: Annotated[Path, typer.Argument(help="A scenario, map or override file, or a pack.")],
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Report every problem in a file of your own."""
    corrections = catalogue.corrections_in(overrides)
    kind = checking.check_source(catalogue.source_in(file).corrected(corrections))
    if as_json:
        print_json({"game": kind.title.id, "kind": kind.name})
    else:
        say(f"{file}: no problems ({kind.title.name} {kind.name}).")


@commands.command()
def pack(
    scenario: ScenarioName,
    out: Annotated[Path, typer.Option(help="The .zip file to write.")],
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Put a scenario in one file to share, with its map or table, its forces and your corrections."""
    if not packs.is_pack(out.name):
        raise typer.BadParameter("a pack's name ends in .zip", param_hint="--out")
    checking.check_source(source := catalogue.find_source(scenario).corrected(catalogue.corrections_in(overrides)))
    made = packing.pack_of(source)
    with reading(out):
        data = made.zipped()
    _PACK.write(out, data)
    if as_json:
        print_json({"files": list(made.files)})
    else:
        say(f"Wrote {out}, with {', '.join(made.files)}.")


@commands.command()
def schema(game: str, kind: Annotated[str, typer.Argument(help="scenario, overrides, map and so on.")]) -> None:
    """Print a kind of file's JSON Schema, for editors."""
    typer.echo(json.dumps(checking.json_schema(catalogue.find_title(game), kind), indent=2))


def map_commands() -> typer.Typer:
    maps = typer.Typer(help="Make maps.")
    maps.command("import", help=f"Convert a map from the Tiled editor, for {catalogue.map_importer().name}.")(import_)
    return maps


def import_(
    file: Annotated[Path, typer.Argument(help="A hexagonal map from Tiled, as .tmx.")],
    out: Annotated[Path, typer.Option(help="The map file to write.")],
    default_terrain: Annotated[str, typer.Option(help="For hexes whose tiles name none.")] = "clear",
    as_json: AsJson = False,
) -> None:
    from counterfire.files.tiled import MAX_BYTES

    def beside(name: str) -> bytes | None:
        with reading(name):
            return disk.read_bytes(file.parent / name, MAX_BYTES) if (file.parent / name).is_file() else None

    if out.suffix.lower() != ".toml":
        raise typer.BadParameter("a map file's name ends in .toml", param_hint="--out")
    with reading(file):
        data = disk.read_bytes(file, MAX_BYTES)
        imported = catalogue.map_importer().import_map(file.stem, data, beside, default_terrain)
    _MAP.write(out, imported.text.encode())
    if as_json:
        print_json({"hexes": imported.hexes})
    else:
        say("\n".join([*imported.notes, f"Wrote {out}, from {imported.hexes} occupied cells."]))
