"""Sound files to start from: the project's own, and those that it writes."""

import csv
import gzip
import io
import struct
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

import zstandard

from counterfire.api import catalogue, packing
from counterfire.api.session import GameSession
from counterfire.engine import Json
from counterfire.files import disk, records
from counterfire.files.sheets.writing import as_xlsx
from tools.trials.fuzz_links import link_seeds
from tools.trials.fuzz_mutation import as_toml
from tools.trials.fuzz_readers import BESIDE

TESTS = Path(__file__).parents[2] / "tests"
CAMPAIGN = TESTS / "campaign" / "fixtures"
TILES = (
    '<tile id="0"><properties><property name="terrain" value="town"/></properties></tile><tile id="1" class="sand"/>'
)
_GIDS = (1, 2, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0)
_LINES = """<group offsetx="2"><objectgroup name="roads"><object id="1" x="0" y="0" rotation="0">
<polyline points="40,35 100,70 160,105"/></object></objectgroup></group><objectgroup name="streams">
<object id="2"><polygon points="60,70 80,105 120,105"/></object></objectgroup>"""


def record_seeds() -> Iterator[bytes]:
    """Of each scenario, a few rows from the start and a few from the last turn that random play reaches."""
    yield from (path.read_bytes() for path in (TESTS / "fixtures" / "record-v1.json", CAMPAIGN / "campaign-v1.json"))
    for scenario in catalogue.scenarios():
        session, luck = GameSession.start(scenario, seed=1), Random(1)
        for _ in range(250):
            if session.match.waiting:
                session.match.play(luck.choice(session.match.choices()))
        rows = session.match.rows
        last = max(number for number, row in enumerate(rows) if row.snapshot)
        yield records.dump(session.header, rows[:15])
        yield records.dump(session.header, rows[last : last + 1])
        eventful = {
            event.kind: row._replace(withdrawn=True) for row in rows for event in row.events if not row.snapshot
        }
        yield records.dump(session.header, [rows[0], *eventful.values()])
    yield from _records_of_friends()


def _records_of_friends() -> Iterator[bytes]:
    """With dice that were typed in, and with a resignation."""
    session, luck = GameSession.start(catalogue.built_in("airstrike/dogfight"), 1, None, ("blue", "red")), Random(1)
    while not session.match.dice_used and session.match.waiting:
        session.match.play(luck.choice(session.match.choices()))
    yield session.record()
    yield GameSession.start(catalogue.built_in("air-power/column"), 1).resigned("german").record()


def scenario_seeds() -> Iterator[bytes]:
    """Each scenario, and an override file for each table of each game's values."""
    yield from (path.read_bytes() for path in catalogue.files().values())
    for title in catalogue.titles().values():
        for name, table in title.values().as_json().items():
            yield as_toml({"game": title.id, "values": {name: _first_few(table)}})
        yield from (path.read_bytes() for path in title.built_in_files().get("force", []))


def _first_few(table: Json) -> Json:
    return dict(list(table.items())[:8]) if isinstance(table, dict) else table


def map_seeds() -> Iterator[bytes]:
    """Each map and open table, alone and under a scenario, and Tiled maps in each layout and encoding."""
    for name, path in catalogue.files().items():
        scenario, files = disk.read_toml(path), catalogue.built_in(name).title.built_in_files()
        for kind in ("map", "table"):
            for part in (part for part in files.get(kind, []) if part.stem == scenario.get(kind)):
                yield part.read_bytes()
                yield as_toml(scenario | {kind: "own.toml"}) + BESIDE + part.read_bytes()
    for data in _tile_data():
        yield tmx(data)
    plain = next(_tile_data())
    yield tmx(plain, layout='staggeraxis="y" staggerindex="even"')
    chunk = f'<data encoding="csv"><chunk x="-4" y="0" width="4" height="3">{str(_GIDS)[1:-1]}</chunk></data>'
    yield tmx(chunk, layout='staggeraxis="x" infinite="1"')
    yield tmx(plain, tileset='<tileset firstgid="1" source="t.tsx"/>') + BESIDE + f"<tileset>{TILES}</tileset>".encode()
    tsj = b'{"tiles":[{"id":0,"class":"town"},{"id":1,"properties":[{"name":"terrain","value":"forest"}]}]}'
    yield tmx(plain, tileset='<tileset firstgid="1" source="t.tsj"/>') + BESIDE + tsj


def pack_seeds() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in sorted((TESTS / "fixtures" / "packs").glob("*.zip")))
    for title in catalogue.titles().values():
        yield packing.pack_of(catalogue.built_in_source(f"{title.id}/{title.opener}")).zipped()


def _tile_data() -> Iterator[str]:
    yield f'<data encoding="csv">{str(_GIDS)[1:-1]}</data>'
    yield "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in _GIDS) + "</data>"
    raw = struct.pack("<12I", *_GIDS)
    packed = {"": raw, "gzip": gzip.compress(raw), "zlib": zlib.compress(raw), "zstd": zstandard.compress(raw)}
    for name, data in packed.items():
        yield f'<data encoding="base64" compression="{name}">{b64encode(data).decode()}</data>'


def tmx(data: str, layout: str = 'staggeraxis="x" staggerindex="odd"', tileset: str = "", more: str = _LINES) -> bytes:
    size = 'width="4" height="3"'
    head = f'<map orientation="hexagonal" {size} tilewidth="80" tileheight="70" hexsidelength="40" {layout}>'
    tileset = tileset or f'<tileset firstgid="1" name="t">{TILES}</tileset>'
    return f'{head}{tileset}<layer name="ground" {size}>{data}</layer>{more}</map>'.encode()


def sheet_seeds() -> Iterator[bytes]:
    for name in ("results.csv", "slips.csv"):
        text = (CAMPAIGN / name).read_text(encoding="utf-8")
        rows = list(csv.reader(io.StringIO(text)))
        yield from (text.encode(), text.replace(",", ";").encode("cp1252"), text.replace(",", "\t").encode("utf-16"))
        yield as_xlsx({"Results": [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]})
        yield ods(
            "".join(f"<table:table-row {_ONE_ROW}>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows)
        )


_ONE_ROW = 'table:number-rows-repeated="1"'


def ods_cell(text: str, repeats: int = 1) -> str:
    kind = "date" if text.startswith("2026-") else "float" if text.isdigit() else "string"
    value = {"date": f'office:date-value="{text}"', "float": f'office:value="{text}"', "string": ""}[kind]
    head = f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="{kind}" {value}>'
    return f"{head}<text:p>{escape(text)}</text:p></table:table-cell>"


def ods(rows: str) -> bytes:
    odf = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{odf}:{name}:1.0"' for name in ("office", "table", "text"))
    table = f'<table:table table:name="Results">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{odf}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def zipped(parts: dict[str, str]) -> bytes:
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return saved.getvalue()


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    "records": record_seeds,
    "scenarios": scenario_seeds,
    "maps": map_seeds,
    "packs": pack_seeds,
    "links": link_seeds,
    "sheets": sheet_seeds,
}
