"""Making files that were uploaded together into the TOML files that are stored."""

from contextlib import suppress
from pathlib import PureWindowsPath

from counterfire.api import catalogue
from counterfire.api.user_content import SAME_NAME
from counterfire.engine import BadInput
from counterfire.files import packs
from counterfire.files.folders import Folder, is_toml, plain_name
from counterfire.files.schema import Problems, reading

_TILESETS = (".tsx", ".tsj", ".json")


def prepared(given: dict[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The files to store, and notes that tell the user what was changed."""
    files, notes = _converted(given)
    return files, notes + _prefer_uploaded(files)


def _converted(given: dict[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The TOML files, and a map file for each Tiled map. Tilesets serve only for that."""
    tilesets = {plain_name(name): data for name, data in given.items() if name.lower().endswith(_TILESETS)}
    import_map, problems, files, notes = catalogue.map_importer().import_map, Problems(), {}, []
    for name, data in given.items():
        path = PureWindowsPath(name)
        with problems.gathering(), reading(path.name):
            if path.suffix.lower() == ".tmx" and f"{path.stem}.toml" in given:
                raise BadInput(SAME_NAME)
            if path.suffix.lower() == ".tmx":
                imported = import_map(path.stem, data, lambda source: tilesets.get(plain_name(source)), "clear")
                files[f"{path.stem}.toml"] = imported.text.encode()
                notes += imported.notes
            elif is_toml(name):
                files[name] = data
            elif packs.is_pack(name):
                raise BadInput("is a pack; upload it by itself")
            elif plain_name(name) not in tilesets or not any(other.lower().endswith(".tmx") for other in given):
                raise BadInput("is not a .toml file, a Tiled .tmx map, or a tileset that comes with one")
    problems.refuse()
    return files, notes


def _prefer_uploaded(files: dict[str, bytes]) -> list[str]:
    """A scenario that is uploaded with an edited copy of a built-in map is meant to be played on that copy."""
    notes, beside = list[str](), Folder.holding({plain_name(name): data for name, data in files.items()})
    for name, data in files.items() if len(files) > 1 else ():
        with suppress(BadInput):
            files[name], changed = catalogue.preferring_own(data, beside)
            notes += [
                f"{plain_name(name)} now names your {own} in place of our {ours}." for ours, own in changed.items()
            ]
    return notes
