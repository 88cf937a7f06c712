"""A link as text: the stored format, what chat and mail programs do to it, and its limits."""

import json
import textwrap
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import pytest

from counterfire.engine import BadInput
from counterfire.service.by_link import link_text
from tests.service.devices import altered, contents, packed

FIXTURE = (Path(__file__).parent.parent / "fixtures" / "link-v1.txt").read_text(encoding="utf-8")
LINK = FIXTURE.split()[-1]


def test_a_link_of_version_1_is_read():
    link = link_text.read(FIXTURE)
    assert (link.game, link.scenario, link.inviter, link.number) == ("airstrike", "airstrike/first-strike", "red", 3)
    assert (link.names, link.address) == (("Anna", "Boris"), "http://127.0.0.1:8000/")
    assert (link.options, link.changes, link.legs[0].choices) == ({"standing_orders": True}, None, ())
    assert link_text.read(link_text.write(link)) == link


@pytest.mark.parametrize(
    "text",
    [
        *(f"{before}{LINK}{after}" for before, after in ("()", "<>", "“”", "**", " .", " !", " -")),
        f"[12:01] Anna: your go {LINK} see you tomorrow...",
        "\r\n".join(textwrap.wrap(LINK, 37, break_on_hyphens=False)),
        "On Monday, Anna wrote:\n> > " + "\n> > ".join(textwrap.wrap(LINK, 72)),
        "\u200b".join(textwrap.wrap(LINK, 20)),
        f"https://safe.example/?url={quote(LINK, safe='')}&data=05",
        f"[{LINK[:70]}...]({LINK})",
        f"{LINK[:70]}… {LINK}",
        f'<a href="{LINK}">{LINK}</a>',
        f"{LINK}\n{LINK}",
        LINK[LINK.index("#") :],
    ],
    ids=lambda _: "",
)
def test_a_link_is_found_in_whatever_was_pasted(text):
    assert link_text.read(text) == link_text.read(LINK)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_have_been_saved_again(encoding):
    assert link_text.read(link_text.decoded(FIXTURE.encode(encoding))) == link_text.read(LINK)


def test_of_a_whole_chat_the_latest_link_counts():
    earlier = altered(LINK, legs=contents(LINK)["legs"][:1])
    assert link_text.read(f"{earlier}\n{LINK}").number == link_text.read(f"{LINK}\n{earlier}").number == 3


def test_a_link_that_is_cut_or_has_a_letter_changed_is_never_taken_for_another():
    start, whole = LINK.index("#turn=1.") + 8, link_text.read(LINK)
    # The last characters are padding.
    for at in range(start, len(LINK) - 4):
        with pytest.raises(BadInput, match="cut short"):
            link_text.read(LINK[:at])
        with suppress(BadInput):
            assert link_text.read(LINK[:at] + ("B" if LINK[at] == "A" else "A") + LINK[at + 1 :]) == whole


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "http://127.0.0.1:8000/games/abc", "no link to a turn"),
        (lambda: LINK.replace("#turn=1.", "#turn=2."), "of version 2"),
        (lambda: f"{LINK} {altered(LINK, seed='abc')}", "several games"),
        (lambda: " ".join(altered(LINK, skipped=n) for n in range(11)), "more than 10 links"),
        (lambda: "x" * (2**20 + 1), "limit of 1 MB"),
        (lambda: packed(b" " * (4 * 2**20 + 1)), "limit of 4 MB"),
        (lambda: altered(LINK, legs=[[["end"] * 20_001, "0" * 12]]), "20,000 choices"),
        (lambda: altered(LINK, skipped=998), "1,000 links"),
        (lambda: packed(b"[" * 100_000), "not made by Counterfire"),
        (lambda: packed(json.dumps({"game": "airstrike"}).encode()), "not made by Counterfire"),
        (lambda: altered(LINK, address="javascript:alert(1)"), "address"),
    ],
)
def test_what_is_no_link_or_past_a_limit_is_refused(make, message):
    with pytest.raises(BadInput, match=message):
        link_text.read(make())


@pytest.mark.parametrize("legs", [[[[0] * 50, "0" * 12]], [0] * 50])
def test_only_the_first_fault_of_a_links_legs_is_looked_for(legs):
    with pytest.raises(BadInput) as refusal:
        link_text.read(altered(LINK, legs=legs))
    assert len(str(refusal.value).splitlines()) == 1
