"""A whole campaign as one file. It holds no link's secret."""

import json

from pydantic import ValidationError

from counterfire.campaign.log import Entry, Log
from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.envelope import unwrap
from counterfire.files.schema import reading, validate

FORMAT = "counterfire-campaign"
VERSION = 2
MAX_BYTES = 16 * disk.MEGABYTE


def dump_entry(entry: Entry) -> str:
    return entry.model_dump_json()


def parse_entry(line: str) -> Entry:
    """Read an entry from the database. If it is invalid, it is read again the slow way for a clear error."""
    try:
        return Entry.model_validate_json(line)
    except ValidationError:
        return validate(Entry, json.loads(line))


def dump(log: Log) -> bytes:
    """One entry to a line, so that files can be read and compared."""
    lines = ",\n".join(map(dump_entry, log.entries))
    return f'{{"format":"{FORMAT}","version":{VERSION},"entries":[\n{lines}\n]}}\n'.encode()


def parse(data: bytes) -> Log:
    disk.check_size(len(data), MAX_BYTES)
    entries = []
    for number, stored in enumerate(_stored_entries(data), 1):
        with reading(f"entry {number}"):
            entries.append(validate(Entry, stored))
    return Log.replay(entries)


def _stored_entries(data: bytes) -> list[object]:
    whole = unwrap(data, FORMAT, VERSION, "campaign file", ". A results sheet is imported from within a campaign")
    entries = whole.get("entries")
    if not isinstance(entries, list):
        raise BadInput("entries: is missing")
    return entries
