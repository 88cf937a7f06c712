"""A file is on the disk before it takes another's place."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

import counterfire
from counterfire.files import disk
from counterfire.hosts.sqlite import backups, connecting
from counterfire.hosts.sqlite.database import FILE_NAME, Database

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has neither modes nor a flush for folders")


def save(path):
    counterfire.new_game("airstrike/first-strike", seed=1).save(path)


def back_up(path):
    Database(path.parent / "data").close()
    backups.write(path.parent / "data", path)


@posix
@pytest.mark.parametrize("write", [save, back_up])
def test_a_file_is_flushed_whole_then_named_then_its_folder_is_flushed(tmp_path, monkeypatch, write):
    target, flushed = tmp_path / "file", []

    def flush(descriptor):
        flushed.append((os.fstat(descriptor).st_ino, os.fstat(descriptor).st_size, target.exists()))

    monkeypatch.setattr(disk, "fcntl", None, raising=False)
    monkeypatch.setattr(os, "fsync", flush)
    write(target)
    folder = (tmp_path.stat().st_ino, flushed[-1][1] if flushed else 0, True)
    assert flushed[-2:] == [(target.stat().st_ino, target.stat().st_size, False), folder]


@posix
def test_macos_is_asked_for_a_full_flush(tmp_path, monkeypatch):
    with closing(Database(tmp_path)) as database, database.writing() as connection:
        assert [connection.value(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [1, 2]
    asked = []
    monkeypatch.setattr(disk, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, what: asked.append(what)))
    save(tmp_path / "game.json")
    assert asked == [51, 51]


@posix
def test_a_private_file_stays_private_when_it_is_written_again(tmp_path):
    save(path := tmp_path / "game.json")
    path.chmod(0o600)
    save(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_windows_path_makes_a_uri_with_no_authority():
    assert connecting.uri(PureWindowsPath(r"\\nas\club\My games\a.sqlite")) == "file:////nas/club/My%20games/a.sqlite"
    assert connecting.uri(PureWindowsPath(r"C:\games\a.sqlite")) == "file:///C:/games/a.sqlite"


@posix
def test_sqlite_opens_a_network_path_and_one_with_a_uris_own_marks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Database(Path("100%25 #1?")).close()
    # Linux reads two slashes as one, so this path stands in for a Windows network share.
    shared = PureWindowsPath(f"/{tmp_path}/100%25 #1?/{FILE_NAME}")
    with closing(sqlite3.connect(connecting.uri(shared), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (0,)
