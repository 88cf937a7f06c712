"""What is done with each fuzzed file: it is read and, if it is taken, used as the pages would use it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

from pydantic_core import to_json

from counterfire import BadInput
from counterfire.api import catalogue, checking, packing
from counterfire.api import session as sessions
from counterfire.api.session import GameSession
from counterfire.campaign import archive
from counterfire.campaign.changes import ORGANISER
from counterfire.campaign.log import Log
from counterfire.campaign.settings import default_settings
from counterfire.campaign.sheets import exporting
from counterfire.campaign.sheets.columns import lay_out
from counterfire.campaign.sheets.importing import plan_import
from counterfire.campaign.sheets.rows import read_games
from counterfire.campaign.state import Campaign
from counterfire.engine import Json, replay
from counterfire.engine import view as views
from counterfire.files import disk, packs
from counterfire.files.sheets.reading import read_tabs
from counterfire.files.sheets.writing import as_csv, as_xlsx
from counterfire.games.airstrike.tiled import import_map
from tools.trials import fuzz_links

BESIDE = b"\n#---- the file beside it ----\n"
"""Parts one input into a file and the one that it names: a scenario and its map, or a map and its tileset."""
NOW = datetime(2026, 12, 1, tzinfo=UTC)
_CHOICES_PLAYED = 6


def record(data: bytes) -> None:
    if archive.FORMAT.encode() in data[:100]:
        _show_campaign(archive.parse(data).campaign)
        return
    header, rows = sessions.read_record(data)
    session = GameSession.resume(header, rows)
    with suppress(BadInput):
        sessions.verify(header, rows)
    replay.look_back(session.match, min(len(rows), 3))
    _play(session)


def scenario(data: bytes) -> None:
    first, _, second = data.partition(BESIDE)
    file = disk.parse_toml(first)
    kind = checking.kind_of(file)
    if kind.name == checking.SCENARIO:
        _play(GameSession.start(catalogue.read_scenario("fuzzed", file, lambda _: disk.parse_toml(second)), seed=1))
    elif kind.name == checking.OVERRIDES:
        names = [name for name in catalogue.files() if name.startswith(f"{kind.title.id}/")]
        overrides = catalogue.read_overrides(file)
        _play(GameSession.start(catalogue.find_scenario(names[len(data) % len(names)], overrides), seed=1))
    else:
        checking.check(file, _nothing_beside)


def map_(data: bytes) -> None:
    first, _, second = data.partition(BESIDE)
    if first.lstrip().startswith(b"<"):
        import_map("fuzzed", first, lambda _: second or None, "clear").text.encode()
    else:
        scenario(data)


def pack(data: bytes) -> None:
    """It is packed again, as a download does, and that pack is the one that is played."""
    checking.check_source(source := catalogue.Source.of_pack("fuzzed.zip", packs.read(data)))
    again = catalogue.Source.of_pack("fuzzed.zip", packs.read(packing.pack_of(source).zipped()))
    _play(GameSession.start(again.scenario(), seed=1))


def link(data: bytes) -> None:
    _play(fuzz_links.opened(data))


def sheet(data: bytes) -> None:
    log = Log.begin(default_settings("Fuzzed"), NOW)
    plan = plan_import(log.campaign, read_games(lay_out(read_tabs(data), {}), log.campaign.settings))
    if plan.faults or not plan.lines:
        raise BadInput("\n".join(map(str, plan.faults)))
    log = log.then(plan.change({}), ORGANISER, NOW)
    archive.dump(log)
    _show_campaign(log.campaign)


def _nothing_beside(name: str) -> Json:
    raise BadInput(f"{name} is not here")


def _show_campaign(campaign: Campaign) -> None:
    as_csv(exporting.result_rows(campaign))
    as_csv(exporting.area_rows(campaign))
    as_xlsx({"Aces": exporting.ace_rows(campaign)})


def _play(session: GameSession) -> None:
    """A file that was taken must give a board, a log and a screen, and play on."""
    match, luck = session.match, Random(0)
    to_json([session.title.board(match.state), session.status, session.corrections])
    _show(session)
    for _ in range(_CHOICES_PLAYED):
        if match.waiting:
            match.play(luck.choice(match.choices()))
    _show(session)
    for seat in match.rules.seats:
        to_json([views.lines(match.rules, row.events, seat) for row in match.rows])
    session.record()


def _show(session: GameSession) -> None:
    seen = views.view(session.match, (*session.match.waiting, None)[0])
    to_json([session.title.scene(seen), seen.prompt])


READ: dict[str, Callable[[bytes], None]] = {
    "records": record,
    "scenarios": scenario,
    "maps": map_,
    "packs": pack,
    "links": link,
    "sheets": sheet,
}
