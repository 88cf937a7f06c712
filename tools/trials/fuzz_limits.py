"""Input past each limit must be refused at once, in a process whose memory is capped."""

import io
import json
import os
import resource
import sys
import traceback
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator

import psutil
import zstandard

from counterfire import BadInput
from counterfire.api import catalogue
from counterfire.campaign import archive
from counterfire.files import disk, packs, records, tiled
from counterfire.files.sheets import reading
from counterfire.files.sheets.writing import as_xlsx
from counterfire.service.by_link import link_text
from tests.service.devices import contents, packed
from tools.trials.fuzz_engine import spent
from tools.trials.fuzz_mutation import as_toml
from tools.trials.fuzz_readers import BESIDE, READ
from tools.trials.fuzz_seeds import TESTS, ods, ods_cell, tmx, zipped

MOST_SECONDS = 2
MOST_MORE_MEMORY = 400 * disk.MEGABYTE
DEEP = 100_000

Case = tuple[str, bytes]


def _records() -> Iterator[Case]:
    record = json.loads((TESTS / "fixtures" / "record-v1.json").read_bytes())
    campaign = f'{{"format":"{archive.FORMAT}","version":1,"entries":'.encode()
    yield "size", json.dumps(record).encode() + b" " * records.MAX_BYTES
    yield "rows", json.dumps(record | {"rows": [{}] * (records.MAX_ROWS + 1)}).encode()
    yield "nesting", json.dumps(record)[:-1].encode() + b',"x":' + b"[" * DEEP
    yield "digits", json.dumps(record)[:-1].encode() + b',"x":' + b"9" * 10**6 + b"}"
    yield "dice", json.dumps(record | {"rows": [{"dice": [1] * 10**6}]}).encode()
    yield "a million faults", json.dumps(record | {"rows": [{"events": [0] * 10**6}]}).encode()
    yield "half as many", json.dumps(record | {"rows": [{"events": [0] * 500_000}]}).encode()
    yield "campaign size", campaign + b"[]}" + b" " * archive.MAX_BYTES
    yield "campaign nesting", campaign + b"[" * DEEP


def _scenarios() -> Iterator[Case]:
    yield "size", b"#" * (disk.MAX_TOML_BYTES + 1)
    yield "nested lists", b"x = " + b"[" * DEEP
    yield "nested tables", b"x = " + b"{a=" * DEEP
    yield "dotted keys", b'game = "airstrike"\nvalues' + b".a" * DEEP + b" = 1"
    yield "deep heading", b'game = "airstrike"\n[values' + b".a" * 2000 + b"]"
    yield "digits", b"x = " + b"9" * 10**6
    yield "hexadecimal digits", b"game = 0x" + b"f" * 10**6
    yield "unknown keys", b'game = "airstrike"\n' + b"".join(b"key%d = 1\n" % n for n in range(19_000))
    like = b"".join(b'[values.units.u%d]\nlike = "gev"\n' % n for n in range(9000))
    yield "new units", b'game = "airstrike"\n' + like
    near = b"".join(b"[values.units.u%d]\n" % n for n in range(19_000))
    yield "empty units", b'game = "airstrike"\n' + near
    for title in catalogue.titles().values():
        scenario = disk.read_toml(catalogue.files()[f"{title.id}/{title.opener}"])
        yield f"{title.id}: title", as_toml(scenario | {"title": "x" * 500_000})


def _maps() -> Iterator[Case]:
    csv = '<data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data>'
    yield "hexes", as_toml({"name": "x", "terrain": ("." * 900 + "\n") * 900})
    table = disk.read_toml(catalogue.find_title("air-power").built_in_files()["table"][0])
    yield "open table", as_toml(table | {"width": 10**9})
    yield "Tiled size", tmx(csv) + b" " * tiled.MAX_BYTES
    yield "Tiled dimensions", tmx(csv).replace(b'width="4"', b'width="2000000000"')
    yield "Tiled nesting", tmx("", more="<group>" * 500_000 + "</group>" * 500_000)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    yield "XML entities", f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map>&e9;</map>'.encode()
    for name, compress in (("zlib", zlib.compress), ("zstd", zstandard.compress)):
        bomb = b64encode(compress(bytes(500 * disk.MEGABYTE))).decode()
        yield f"{name} bomb", tmx(f'<data encoding="base64" compression="{name}">{bomb}</data>')
    full = b64encode(zlib.compress(b"\1\0\0\0" * 96 * 96)).decode()
    layer = f'<layer width="96" height="96"><data encoding="base64" compression="zlib">{full}</data></layer>'
    yield "Tiled layers", tmx(csv, more=layer * 30_000)
    line = '<objectgroup name="roads"><object><polyline points="{}"/></object></objectgroup>'
    yield "Tiled points", tmx(csv, more=line.format("1,1 " * 1_900_000))
    tilesets = '<tileset firstgid="1" source="t.tsx"/>' * 100_000
    yield (
        "Tiled tilesets",
        tmx(csv, tileset=tilesets) + BESIDE + b"<tileset>" + b'<tile id="1"/>' * 50_000 + b"</tileset>",
    )


def _xlsx(cells: str, **parts: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(as_xlsx({"Results": [["date"]]}))) as book:
        sound = {name: book.read(name).decode() for name in book.namelist()}
    sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    return zipped(sound | {"xl/worksheets/sheet1.xml": sheet} | {f"xl/{name}.xml": xml for name, xml in parts.items()})


def _packs() -> Iterator[Case]:
    yield "size", b"PK" + bytes(packs.MAX_BYTES)
    yield "zip bomb", (bomb := zipped({"bomb.toml": "#" * 500 * disk.MEGABYTE}))
    size = bomb.rindex(b"PK\x01\x02") + 24
    yield "zip bomb that hides its size", bomb[:size] + (9).to_bytes(4, "little") + bomb[size + 4 :]
    yield "many small bombs", zipped({f"{n}.toml": "#" * disk.MEGABYTE for n in range(packs.MOST_FILES)})
    yield "files", zipped({f"{n}.toml": "" for n in range(40_000)})
    maps = {
        f"{n}.toml": f'name = "M{n}"\nterrain = "."\nroads = {["0101"] * 1000}' for n in range(packs.MOST_FILES - 1)
    }
    yield "maps to look for", zipped(maps | {"s.toml": f'game = "airstrike"\nother_maps = {[*map(str, range(9000))]}'})
    yield "name", zipped({"a/" * 30_000 + "x.toml": ""})


def _links() -> Iterator[Case]:
    sound = contents((TESTS / "fixtures" / "link-v1.txt").read_text(encoding="utf-8"))
    fresh = sound["legs"][0][1]
    yield "size", b" " * (link_text.MAX_BYTES + 1)
    yield "bomb", packed(b" " * 500 * disk.MEGABYTE).encode()
    yield "links", b" ".join(b"#turn=1.%d" % n for n in range(60_000))
    yield "nesting", b'{"changes":' + b"[" * DEEP
    yield "legs", json.dumps(sound | {"legs": [[[], fresh]] * 100_000}).encode()
    yield "choices", json.dumps(sound | {"legs": [[["end"] * 500_000, fresh]]}).encode()
    yield "a million faults", json.dumps(sound | {"legs": [[[0] * 10**6, fresh]]}).encode()
    yield "a million faulty legs", json.dumps(sound | {"legs": [0] * 10**6}).encode()
    yield "unknown keys", json.dumps(sound | dict.fromkeys(map(str, range(300_000)), 0)).encode()


def _sheets() -> Iterator[Case]:
    yield "size", b"a,b\n" * reading.MAX_BYTES
    yield "rows", b"a,b\n" * 1_000_000
    yield "columns", b"a," * 2_000_000
    yield "one cell", b'"' + b"a" * 4_000_000
    yield "zip bomb", _xlsx(" " * 300 * disk.MEGABYTE)
    first = '<row><c r="A1"><v>1</v></c></row>'
    yield "XLSX far cell", _xlsx(first + '<row><c r="XFD1048576"><v>1</v></c></row>')
    yield "XLSX far cell, otherwise quoted", _xlsx(first + "<row><c r='XFD1048576'><v>1</v></c></row>")
    yield "XLSX far row", _xlsx(first + '<row r="1048576">' + "<c><v>1</v></c>" * 16_000 + "</row>")
    long = f"<sst><si><t>{'x' * 10**6}</t></si></sst>"
    yield "XLSX shared text", _xlsx('<row><c t="s"><v>0</v></c></row>' * 20_000, sharedStrings=long)
    yield "XLSX nesting", _xlsx("<row>" * 10**6)
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    yield "ODS repeats", ods(row.format(1_000_000, ods_cell("x", 16_000)))
    yield "ODS repeats, fewer", ods(row.format(400_000, ods_cell("x", 200)))
    yield "ODS repeated text", ods(row.format(20_000, ods_cell("x" * 10**6)))
    yield "ODS spaces", ods(row.format(1, ods_cell("x").replace(">x<", '><text:s text:c="2000000000"/><')))
    yield "ODS cut short", ods(row.format(1, ods_cell("x")).replace("</table:table-row>", "<!--"))


CASES = {
    "records": _records,
    "scenarios": _scenarios,
    "maps": _maps,
    "packs": _packs,
    "links": _links,
    "sheets": _sheets,
}


def _refused_at_once(name: str, read: Callable[[bytes], None], data: bytes) -> bool:
    cap = psutil.Process().memory_info().vms + MOST_MORE_MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    resource.setrlimit(resource.RLIMIT_CPU, (3 * MOST_SECONDS, 3 * MOST_SECONDS))
    began, refused, said = spent(), False, "it was taken"
    try:
        read(data)
    except BadInput as error:
        refused, said = True, str(error).splitlines()[0]
    except BaseException as error:
        traceback.print_exc(limit=-5)
        said = repr(error)
    passed = refused and spent() - began < MOST_SECONDS
    print(f"{'ok' if passed else 'FAILED'}  {name}  {spent() - began:.2f} s  {said[:110]}", flush=True)
    return passed


def _passes(name: str, read: Callable[[bytes], None], data: bytes) -> bool:
    if not (child := os.fork()):
        os._exit(not _refused_at_once(name, read, data))
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status < 0:
        print(f"FAILED  {name}  ended by signal {-status}", flush=True)
    return status == 0


def main() -> int:
    catalogue.scenarios()
    passed = [_passes(f"{kind}: {name}", READ[kind], data) for kind, cases in CASES.items() for name, data in cases()]
    print(f"limits: {sum(passed)} of {len(passed)} inputs were refused at once")
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
