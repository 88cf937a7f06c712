"""Saving a draft among the user's content. It replaces only files that are still as the draft last saw them."""

import json
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from counterfire.api import packing
from counterfire.api.drafts import Draft, Stored, Texts
from counterfire.api.user_content import OWN, UserContent
from counterfire.engine import BadInput
from counterfire.files.folders import is_toml, stem_of, unused_name
from counterfire.files.toml_editing import rewritten
from counterfire.gamebase.designing.work import GROUND, SCENARIO
from counterfire.workshop.bench import Bench


def save(bench: Bench) -> Draft:
    """Gives the draft, with a note of where it is saved."""
    draft, own, scenario = bench.draft, bench.own, bench.scenario()
    wanted = packing.file_name(scenario, ".zip" if draft.packed else ".toml")
    names = {SCENARIO: name_to_save_as(draft, SCENARIO, own) or unused_name(wanted, own.names())}
    if draft.packed:
        packs_own = tuple(each for each in bench.source.corrections if each.packed)
        own.put_pack(names[SCENARIO], packing.pack_of(replace(bench.source, corrections=packs_own)))
    else:
        texts = dict(draft.texts)
        if is_toml(bench.ground_name):
            names[GROUND] = _ground_name(bench, names[SCENARIO])
            bench.work.put(bench.designer.ground_path, names[GROUND])
            texts[SCENARIO] = rewritten(texts[SCENARIO], bench.source.data, bench.work.scenario)
        # The map goes first, so that a scenario is never stored without it.
        own.put({name: texts[file].encode() for file, name in reversed(names.items())})
    stored = {file: Stored(name=name, digest=digest_of(own, name)) for file, name in names.items()}
    return draft.model_copy(update={"stored": stored, "saved": digest_of_texts(draft.texts)})


def saved_as(draft: Draft, own: UserContent) -> str:
    """Its key in the lobby, if it is there just as it is now."""
    whole = all(name_to_save_as(draft, file, own) for file in draft.stored)
    return OWN + draft.stored[SCENARIO].name if whole and draft.saved == digest_of_texts(draft.texts) else ""


def name_to_save_as(draft: Draft, file: str, own: UserContent) -> str:
    """Empty if the file needs a new name."""
    stored = draft.stored.get(file)
    return stored.name if stored and stored.digest == digest_of(own, stored.name) else ""


def digest_of(own: UserContent, name: str) -> str:
    with suppress(BadInput):
        return sha256(own.beside.read(name)).hexdigest()
    return ""


def digest_of_texts(texts: Texts) -> str:
    return sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()


def _ground_name(bench: Bench, scenario_name: str) -> str:
    """A map that other scenarios play on is left as it is."""
    own, name = bench.own, name_to_save_as(bench.draft, GROUND, bench.own)
    if digest_of(own, bench.ground_name) == sha256(bench.draft.texts[GROUND].encode()).hexdigest():
        return bench.ground_name
    others = (key for key in own.scenarios() if key != OWN + scenario_name and is_toml(key))
    if name and not any(name in packing.tidied(own.source(key)).beside.names() for key in others):
        return name
    return unused_name(f"{stem_of(scenario_name)[:50]}-{bench.designer.ground}.toml", [*own.names(), scenario_name])
