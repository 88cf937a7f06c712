"""Packs: what goes into one, what is refused, and what installing one may touch."""

import io
import zipfile

import pytest

import counterfire
from counterfire.api import catalogue, packing
from counterfire.api.content_folder import Room
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.files import disk, packs
from counterfire.hosts.sqlite.database import Database

ISLE = '# Drawn on a napkin.\nname = "Gull Isle"\nterrain = """\n....\n.t..\n....\n....\n"""\n'
RAID = """# A raid of my own.
game = "airstrike"
title = "Gull Raid"
map = "isle.toml"    # beside this file
turns = 2
victory = [{ lead = 1, winner = "blue", name = "Blue wins" }, { name = "Draw" }]

[[sides]]
id = "blue"
name = "Blue"
edge = "south"
units = [{ type = "racer", at = "0204" }]

[[sides]]
id = "red"
name = "Red"
edge = "north"
units = [{ type = "heavy-tank", at = "0201" }]
"""
CORRECTIONS = """# From my own box.
game = "airstrike"
[values.units.racer]
like = "gev"
name = "Racer"
[values.units.heavy-tank]
defence = 5
[values.terrain.forest.cost]
without = ["gev"]
"""
FILES = {"raid.toml": RAID, "isle.toml": ISLE, "mine.toml": CORRECTIONS}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return saved.getvalue()


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(text.encode())


def everything_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def own(tmp_path):
    return UserContent(tmp_path / "data")


@pytest.fixture
def author(own):
    own.put({name: text.encode() for name, text in FILES.items()})
    return own


def test_a_pack_holds_the_files_as_written_and_plays_as_they_do(tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, FILES | {"private.toml": ISLE})
    played = run("play raid.toml --overrides mine.toml --seed 3 --json").json
    assert run("pack raid.toml --overrides mine.toml --out raid.zip").status == 0
    for name in FILES:
        (tmp_path / name).unlink()
    held = unzipped("raid.zip")
    del held["pack.json"]
    assert held == {"gull-raid.toml": RAID, "isle.toml": ISLE, "airstrike-overrides.toml": CORRECTIONS}
    assert run("play raid.zip --seed 3 --json").json == played
    assert run("check raid.zip --json").json == {"game": "airstrike", "kind": "scenario"}
    assert run("simulate raid.zip --games 2 --workers 1 --json").json["games"] == 2
    assert counterfire.new_game(tmp_path / "raid.zip", seed=3).choices()
    assert run("pack raid.zip --out again.zip").status == 0
    assert (tmp_path / "again.zip").read_bytes() == (tmp_path / "raid.zip").read_bytes()


@pytest.mark.parametrize("title", catalogue.titles().values(), ids=lambda title: title.id)
def test_a_scenario_of_each_game_comes_out_of_its_pack_unchanged(title, own):
    key = next(name for name in catalogue.files() if name.startswith(f"{title.id}/"))
    arrived = packing.install(own, "sent.zip", packing.pack_of(own.source(key)).zipped())
    assert own.scenario(arrived.key).content == catalogue.built_in(key).content


def test_files_of_one_name_from_two_folders_stay_apart_and_their_folders_stay_private(tmp_path):
    scenario = RAID.replace('"isle.toml"', f'"../old/isle.toml"\nother_maps = ["{tmp_path.as_posix()}/isle.toml"]')
    other = ISLE.replace("Gull", "Tern")
    write(tmp_path, {"new/raid.toml": scenario.replace("racer", "gev"), "old/isle.toml": ISLE, "isle.toml": other})
    pack = packing.pack_of(catalogue.source_in(tmp_path / "new" / "raid.toml"))
    content = catalogue.Source.of_pack("raid.zip", packs.read(pack.zipped())).scenario().content
    assert [each["name"] for each in (content["map"], *content["other_maps"].values())] == ["Gull Isle", "Tern Isle"]
    assert tmp_path.name.encode() not in pack.zipped()
    assert b"# beside this file" in pack.files[pack.scenario]


def test_the_command_writes_over_nothing_but_a_pack(tmp_path, run):
    (tmp_path / "photos.zip").write_bytes(photos := zipped({"cat.jpg": "cat"}))
    assert "is not a pack, so it is kept" in run("pack airstrike/dogfight --out", tmp_path / "photos.zip").err
    assert (tmp_path / "photos.zip").read_bytes() == photos
    assert [run("pack airstrike/dogfight --out", tmp_path / "sent.zip").status for _ in range(2)] == [0, 0]


def test_a_packs_values_and_map_count_in_its_scenario_alone(own):
    mine = {
        "isle.toml": ISLE.replace("Gull", "My"),
        "patrol.toml": RAID.replace("Gull Raid", "Patrol").replace("racer", "gev"),
        "mine.toml": 'game = "airstrike"\nvalues.units.heavy-tank = { defence = 2, points = 9 }\n',
    }
    own.put({name: text.encode() for name, text in mine.items()})
    before = everything_in(own.folder)
    arrived = own.scenario(packing.install(own, "raid.zip", zipped(FILES)).key).content
    assert everything_in(own.folder).items() > before.items()
    patrol = own.scenario("own/patrol.toml").content
    assert (arrived["map"]["name"], patrol["map"]["name"]) == ("Gull Isle", "My Isle")
    theirs, ours = (content["values"]["units"] for content in (arrived, patrol))
    assert (theirs["heavy-tank"]["defence"], theirs["heavy-tank"]["points"]) == (5, 9)
    assert (ours["heavy-tank"]["defence"], "racer" in ours) == (2, False)


def test_an_author_who_installs_his_own_pack_is_asked_nothing(author):
    data, before = packing.pack_of(author.source("own/raid.toml")).zipped(), everything_in(author.folder)
    assert packing.install(author, "raid.zip", data).outcome == "already-here"
    assert everything_in(author.folder) == before


def test_a_scenario_of_the_same_title_is_kept_until_its_owner_answers(author):
    longer, before = zipped(FILES | {"raid.toml": RAID.replace("turns = 2", "turns = 7")}), everything_in(author.folder)

    def turns():
        return {each.briefing.title: each.content["scenario"]["turns"] for each in author.scenarios().values()}

    assert packing.install(author, "raid.zip", longer).outcome == "in-the-way"
    assert everything_in(author.folder) == before
    packing.install(author, "raid.zip", longer, "keep-both")
    assert packing.install(author, "raid.zip", longer, "keep-both").outcome == "already-here"
    assert turns() == {"Gull Raid": 2, "Gull Raid (2)": 7}
    packing.install(author, "raid.zip", longer, "replace")
    assert turns() == {"Gull Raid": 7, "Gull Raid (2)": 7}
    assert before.keys() - everything_in(author.folder).keys() == {"raid.toml"}


def test_an_installed_pack_comes_back_from_a_backup(own, tmp_path, run):
    Database(own.folder.parent).close()
    key = packing.install(own, "raid.zip", zipped(FILES)).key
    assert run("backup", tmp_path / "backup.zip", "--data", own.folder.parent).status == 0
    assert run("restore", tmp_path / "backup.zip", "--data", tmp_path / "new").status == 0
    assert UserContent(tmp_path / "new").scenario(key).content == own.scenario(key).content


def test_a_file_that_no_longer_opens_is_not_written_over(own):
    write(own.folder, {"gull-raid.zip": "damaged"})
    assert packing.install(own, "raid.zip", zipped(FILES), "replace").key == "own/gull-raid-2.zip"
    assert (own.folder / "gull-raid.zip").read_bytes() == b"damaged"


def test_a_folder_that_was_zipped_on_a_mac_is_a_pack(own):
    litter = {"raid/": "", "raid/.DS_Store": "\0", "__MACOSX/raid/._raid.toml": "\0"}
    data = zipped({f"raid/{name}.txt": text for name, text in FILES.items()} | litter)
    assert packing.install(own, "raid.zip", data).outcome == "installed"


def with_a_false_size():
    data = bytearray(zipped({"bomb.toml": "#" * 2 * packs.MAX_BYTES}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (10).to_bytes(4, "little")
    return bytes(data)


def locked():
    data = bytearray(zipped(FILES))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


REFUSED = {
    "leads outside the pack": lambda: zipped(FILES | {"../up.toml": ISLE}),
    "'/up.toml', whose name leads outside": lambda: zipped(FILES | {"/up.toml": ISLE}),
    "up.toml', whose name leads outside": lambda: zipped(FILES | {"C:\\up.toml": ISLE}),
    "'bot.py', but a pack holds only .toml files": lambda: zipped(FILES | {"bot.py": ""}),
    "limit of 200 letters": lambda: zipped(FILES | {"x" * 200 + ".toml": ""}),
    "too alike": lambda: zipped(FILES | {"maps/Isle.toml": ISLE}),
    "limit of 100 files": lambda: zipped({f"{n}.toml": "" for n in range(101)}),
    "limit of 4 MB": lambda: zipped(FILES | {"bomb.toml": "#" * packs.MAX_BYTES}),
    "big.toml is larger than the limit of 1 MB": lambda: zipped(FILES | {"big.toml": "#" * (disk.MEGABYTE + 1)}),
    "is damaged": with_a_false_size,
    "cut short": lambda: zipped(FILES)[:-30],
    "password": locked,
    "compressed in an unusual way": lambda: zipped(FILES, zipfile.ZIP_BZIP2),
    "from a newer Counterfire": lambda: zipped({"a.png": "", "pack.json": '{"format":"counterfire-pack","version":2}'}),
    "holds no scenario": lambda: zipped({"isle.toml": ISLE}),
    "holds one scenario": lambda: zipped(FILES | {"other.toml": RAID}),
    "isle.toml is not among the files": lambda: zipped({"raid.toml": RAID, "mine.toml": CORRECTIONS}),
    "mine.toml: values.units.heavy-tank": lambda: zipped(FILES | {"mine.toml": CORRECTIONS.replace("5", '"x"')}),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_pack_is_refused_with_its_reason_and_leaves_nothing(reason, own, tmp_path):
    write(own.folder, {"isle.toml": ISLE})
    with pytest.raises(BadInput, match=f"^raid.zip:? .*{reason}"):
        packing.install(own, "raid.zip", REFUSED[reason]())
    assert list(everything_in(tmp_path)) == ["data/content/isle.toml"]


def test_a_pack_counts_against_the_room_by_its_unpacked_size(tmp_path):
    padded = zipped(FILES | {f"{n}.toml": "#" * 600_000 for n in range(2)})
    with pytest.raises(BadInput, match="room for 1 MB"):
        packing.install(UserContent(tmp_path, Room(files=10, megabytes=1)), "raid.zip", padded)
