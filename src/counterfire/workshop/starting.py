"""Starting a draft, and listing those that there are."""

from contextlib import suppress
from dataclasses import dataclass
from secrets import randbits, token_hex
from time import time

from counterfire.api import catalogue, packing
from counterfire.api.drafts import Draft, Packed, Stored
from counterfire.api.scenario import parts_of
from counterfire.api.user_content import OWN, UserContent
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.files import packs
from counterfire.files.folders import is_toml
from counterfire.gamebase.designing.work import GROUND, SCENARIO, value_at
from counterfire.workshop import saving
from counterfire.workshop.bench import ground_text, plain_text

_UNTOUCHED_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    title: str
    game: str
    changed: float
    saved_as: str
    problem: str = ""


def afresh(own: UserContent, game: str, start: str) -> str:
    """Gives the new draft's id."""
    title = catalogue.find_title(game)
    if start not in (designer := title.designer()).starts:
        raise BadInput(unknown("start", start, designer.starts))
    return _kept(own, Draft(game=title.id, texts=designer.new(start, randbits(31), own.values(title.id))))


def from_scenario(own: UserContent, key: str, as_copy: bool = False) -> str:
    """One of the user's own is edited in its place, unless `as_copy`, and in the draft that it has if it has one."""
    name = key.removeprefix(OWN) if key.startswith(OWN) and not as_copy else ""
    for id_ in own.drafts.paths() if name else ():
        with suppress(BadInput):
            if saving.name_to_save_as(own.drafts.read(id_), SCENARIO, own) == name:
                return id_
    source = packing.tidied(own.source(key))
    title, texts = source.scenario().title, {SCENARIO: plain_text(source.text)}
    designer, stored = title.designer(), {SCENARIO: name} if name else {}
    ground = value_at({SCENARIO: source.data}, designer.ground_path, "") if designer.ground else ""
    if designer.ground:
        parts = parts_of(title, source.beside, own.values(title.id), source.data)
        texts[GROUND] = ground_text(designer, parts, ground)
        stored |= {GROUND: ground} if name and is_toml(ground) and ground in own.names() else {}
    packed = None
    if packs.is_pack(key):
        files = {each: plain_text(source.beside.read(each)) for each in source.beside.names() if each != ground}
        corrections = b"".join(each.text for each in source.corrections if each.packed)
        packed, stored = Packed(files=files, corrections=plain_text(corrections)), {SCENARIO: name} if name else {}
    known = {file: Stored(name=each, digest=saving.digest_of(own, each)) for file, each in stored.items()}
    saved = saving.digest_of_texts(texts) if name else ""
    return _kept(own, Draft(game=title.id, texts=texts, packed=packed, stored=known, saved=saved))


def listing(own: UserContent) -> list[Listed]:
    """The latest first. One that was only looked at is left out."""
    found = []
    for id_, path in own.drafts.paths().items():
        changed = path.stat().st_mtime
        try:
            if (draft := own.drafts.read(id_)).revision:
                title, game = draft.source(own.beside).data.get("title", ""), catalogue.find_title(draft.game).name
                found.append(Listed(id_, title, game, changed, saving.saved_as(draft, own)))
        except BadInput as error:
            found.append(Listed(id_, path.name, "", changed, "", str(error)))
    return sorted(found, key=lambda each: -each.changed)


def _kept(own: UserContent, draft: Draft) -> str:
    for id_, path in own.drafts.paths().items():
        with suppress(BadInput):
            if path.stat().st_mtime < time() - _UNTOUCHED_SECONDS and not own.drafts.read(id_).revision:
                path.unlink()
    own.drafts.write(id_ := token_hex(6), draft)
    return id_
