"""Maps are written here as Tiled writes them, from its published format."""

import gzip
import json
import struct
import tomllib
import zlib
from base64 import b64encode
from itertools import combinations
from math import dist

import pytest
import zstandard

from counterfire.space import hexes

TILES = """<tile id="0"><properties><property name="terrain" value="Town"/></properties></tile>
<tile id="1" class="forest"/><tile id="2" type="water"/><tile id="3" class="sand"/><tile id="4" class="decoration"/>"""
EMBEDDED = f'<tileset firstgid="1" name="t">{TILES}</tileset>'
LETTERS = {1: "t", 2: "f", 3: "w", 4: "d"}
GIDS = [1, 2, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0]
LAYOUTS = [(axis, index) for axis in "xy" for index in ("odd", "even")]
PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}


def layer(gids=GIDS):
    return f'<layer name="ground" width="4" height="3"><data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def tmx(body, axis="x", index="odd", tileset=EMBEDDED, **attributes):
    width, height = (80, 70) if axis == "x" else (70, 80)
    given = {"orientation": "hexagonal", "width": 4, "height": 3, "tilewidth": width, "tileheight": height}
    given |= {"hexsidelength": 40, "staggeraxis": axis, "staggerindex": index} | attributes
    return "<map " + " ".join(f'{name}="{value}"' for name, value in given.items()) + f">{tileset}{body}</map>"


def pixel(x, y, axis="x", index="odd"):
    """The middle of a cell, as Tiled draws it."""
    across, along = (x, y) if axis == "x" else (y, x)
    point = (40 + 60 * across, 35 + 70 * along + 35 * (across % 2 == (index == "odd")))
    return point if axis == "x" else point[::-1]


def line(name, *points, attributes=""):
    text = " ".join(f"{x},{y}" for x, y in points)
    return f'<objectgroup name="{name}"><object id="1" {attributes}><polyline points="{text}"/></object></objectgroup>'


@pytest.fixture
def convert(run, tmp_path):
    def convert(text, options=""):
        (tmp_path / "in.tmx").write_text(text, encoding="utf-8")
        ran = run(f"map import {options}", tmp_path / "in.tmx", "--out", tmp_path / "out.toml")
        written = (tmp_path / "out.toml").exists()
        assert written == (ran.status == 0)
        return (tomllib.loads((tmp_path / "out.toml").read_text(encoding="utf-8")) if written else None), ran

    return convert


def places(map_):
    rows = [row.split() for row in map_["terrain"].splitlines()]
    return {letter: 100 * x + y for y, row in enumerate(rows, 1) for x, letter in enumerate(row, 1) if letter != "."}


def clockwise(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


@pytest.mark.parametrize(("axis", "index"), LAYOUTS)
def test_each_layout_keeps_its_shape_unmirrored_and_its_road(convert, axis, index):
    drawn = {LETTERS[gid]: pixel(n % 4, n // 4, axis, index) for n, gid in enumerate(GIDS) if gid}
    map_, ran = convert(tmx(layer() + line("Roads", *drawn.values()), axis, index), "--json")
    assert ran.json == {"hexes": 4}
    ours = {letter: hexes.centre(hex_) for letter, hex_ in places(map_).items()}
    for one, other in combinations(drawn, 2):
        assert 40 * dist(ours[one], ours[other]) == pytest.approx(dist(drawn[one], drawn[other]), rel=0.02)
    assert clockwise(*(ours[letter] for letter in "tfw")) == clockwise(*(drawn[letter] for letter in "tfw"))
    (road,) = map_["roads"]
    assert [int(hex_) for hex_ in road.split() if int(hex_) in places(map_).values()] == [
        places(map_)[letter] for letter in drawn
    ]


@pytest.mark.parametrize("compression", PACKERS)
def test_base64_with_each_compression_and_flip_bits(convert, compression):
    flipped = [gid and gid | 1 << 28 + n % 4 for n, gid in enumerate(GIDS)]
    text = b64encode(PACKERS[compression](struct.pack("<12I", *flipped))).decode()
    data = f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'
    assert places(convert(tmx(f"<layer>{data}</layer>"))[0]) == {"t": 101, "f": 201, "w": 202, "d": 303}


def test_an_infinite_map_is_cropped_to_its_tiles(convert):
    chunks = (
        '<chunk x="-2" y="-2" width="2" height="2">0,0,1,0</chunk><chunk x="0" y="0" width="2" height="1">0,2</chunk>'
    )
    road = line("roads", pixel(-2, -1), pixel(-1, -1))
    map_, _ = convert(tmx(f'<layer><data encoding="csv">{chunks}</data></layer>{road}', infinite=1))
    assert (places(map_), map_["roads"]) == ({"t": 101, "f": 402}, ["0101 0201"])


def test_the_top_layer_that_names_a_terrain_wins_even_in_a_group(convert):
    above = layer([3, 5, 5] + [0] * 9)
    map_, ran = convert(tmx(f"{layer()}<group><group>{above}</group></group>"), "--default-terrain swamp")
    assert map_["terrain"].splitlines()[0] == "w f s s"
    assert "'decoration' is not a terrain" in ran.out
    assert "from 5 occupied cells" in ran.out


@pytest.mark.parametrize(
    ("name", "text", "first_row"),
    [
        ("t.tsx", f"<tileset>{TILES}</tileset>", "t f . ."),
        ("t.tsj", json.dumps({"tiles": [{"id": 0, "properties": [{"name": "terrain", "value": "sand"}]}]}), "d . . ."),
        ("t.tsx", None, ". . . ."),
    ],
)
def test_external_and_missing_tilesets(convert, tmp_path, name, text, first_row):
    if text:
        (tmp_path / name).write_text(text, encoding="utf-8")
    map_, ran = convert(tmx(layer(), tileset=f'<tileset firstgid="1" source="{name}"/>'))
    assert map_["terrain"].splitlines()[0] == first_row
    assert ("was not found" in ran.out) == (text is None)


def test_a_roughly_drawn_stream_snaps_to_hexsides(convert):
    # Along the three southern sides of cell 2, 0, in a shifted group.
    x, y = pixel(2, 0)
    corners = [(-38, 3), (-22, 32), (23, 37), (37, -2)]
    stream = line("streams", *corners, attributes=f'y="{y}"')
    moved = f'<group offsetx="{x}">{stream}</group>'
    map_, _ = convert(tmx(layer() + moved + line("ridges", (140, 140), (180, 140))))
    assert map_["streams"] == ["0201/0301 0301/0302 0301/0401"]
    assert map_["ridges"] == ["0302/0303"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx(layer(), orientation="orthogonal"), "'orthogonal', not hexagonal"),
        (tmx(layer(), width=99), "from 2 to 98 hexes each way"),
        (tmx(layer(), width="many"), "needs a number for width"),
        (tmx(layer(GIDS[:-1])), "layer 'ground': it should have 4 × 3 tiles, but has 11"),
        (tmx(layer([0] * 12)), "no tile layer has a tile"),
        (tmx('<layer><data encoding="base64" compression="zlib">AAAA</data></layer>'), "damaged"),
        (tmx(layer()).replace("Town", "twon"), "the tile at 0, 0: unknown terrain 'twon'; did you mean 'town'?"),
        (tmx(layer()).replace("Town", "mountain"), "the mountain at (0, 0) needs 3"),
        (tmx(layer())[:-20], "is damaged"),
        ('{"type": "map"}', "save it as .tmx"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "is not a Tiled map"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_map_that_cannot_be_used_is_refused_with_the_reason(convert, text, message):
    _, ran = convert(text)
    assert ran.status == 1
    assert "in.tmx: " in ran.err or "in.tmx is " in ran.err
    assert message in ran.err


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize(
    ("version", "pitch"), [("1.10.1", 23), ("1.12.2", 23), ("", 23), ("1.10.0", 22), ("1.9.2", 22)]
)
def test_a_road_keeps_to_its_hexes_when_tiles_have_an_odd_size(convert, axis, version, pitch):
    # Tiles of 31 with a side of 15 are (31 - 15) / 2 + 15 apart. Before 1.10.1, Tiled took the 31 for 30.
    across, along = ("width", "height") if axis == "x" else ("height", "width")
    sizes = {across: 41, along: 3, f"tile{across}": 31, f"tile{along}": 27, "hexsidelength": 15}
    cells = [(x, y) for y in range(sizes["height"]) for x in range(sizes["width"])]
    gids = ",".join("1" if cell[axis == "y"] == 38 else "0" for cell in cells)
    ends = [(38 * pitch + 15, middle) if axis == "x" else (middle, 38 * pitch + 15) for middle in (13, 65)]
    body = f'<layer><data encoding="csv">{gids}</data></layer>{line("roads", *ends)}'
    map_, _ = convert(tmx(body, axis, **sizes, **({"tiledversion": version} if version else {})))
    column = places(map_)["t"] // 100
    assert map_["roads"] == [f"{column:02d}01 {column:02d}02 {column:02d}03"]


HIDINGS = [
    lambda body: body.replace(" name=", ' visible="0" name=', 1),
    lambda body: body.replace(" name=", ' opacity="0" name=', 1),
    lambda body: f'<group visible="0"><group>{body}</group></group>',
]


@pytest.mark.parametrize("hide", HIDINGS)
def test_a_hidden_layer_counts_only_where_no_visible_tile_names_a_terrain(convert, hide):
    map_, ran = convert(tmx(layer([1, 2, 5] + [0] * 9) + hide(layer([3] * 4 + [0] * 8))))
    assert map_["terrain"].splitlines()[0] == "t f w w"
    assert "Hidden layers give the terrain of 2 hexes" in ran.out


@pytest.mark.parametrize("hide", [*HIDINGS, lambda body: body.replace("<object ", '<object visible="0" ')])
def test_a_hidden_road_is_not_added_to_the_visible_ones(convert, hide):
    draft = hide(line("road", pixel(2, 0), pixel(2, 1)))
    map_, ran = convert(tmx(layer() + line("roads", pixel(0, 0), pixel(0, 1)) + draft))
    assert map_["roads"] == ["0101 0102"]
    assert "Hidden roads are left out" in ran.out


def test_a_hidden_layer_that_has_the_only_roads_still_gives_them(convert):
    map_, ran = convert(tmx(layer() + HIDINGS[0](line("roads", pixel(0, 0), pixel(0, 1)))))
    assert map_["roads"] == ["0101 0102"]
    assert "The roads come from a hidden layer" in ran.out
