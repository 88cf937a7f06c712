"""Packs, through the pages."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.test_content import FIRST_STRIKE
from tests.test_packs import FILES, RAID, zipped
from tests.web import looks
from tests.web.server import Seated

LONGER = FILES | {"raid.toml": RAID.replace("turns = 2", "turns = 7")}
DROP = """async (body, [name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
  body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page, files):
    page.locator("body").evaluate(DROP, ["raid.zip", b64encode(zipped(files)).decode()])


@pytest.fixture(autouse=True)
def _empty_shelf(client):
    yield
    for name in ("gull-raid.zip", "gull-raid-2.zip", "raid.toml", "tarn-valley.toml"):
        client.post(f"/content/files/{name}/delete")


def test_a_pack_is_installed_played_asked_about_and_downloaded(client):
    assert "It is installed" in client.post("/content/upload", files={"files": ("raid.zip", zipped(FILES))}).text
    assert b'"Gull Isle"' in Seated.new(client, scenario="own/gull-raid.zip").record()
    padded = LONGER | {f"{n}.toml": "#" * 600_000 for n in range(2)}
    asked = client.post("/content/packs/upload", files={"pack": ("raid.zip", zipped(padded, 0))}).text
    held = [(name, (None, text)) for name, text in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', asked)]
    client.post("/content/packs/upload", files=[*held, ("answer", (None, "replace"))])
    sent = client.get("/content/pack?scenario=own/gull-raid.zip")
    assert LONGER["raid.toml"].encode() in sent.content
    assert sent.headers["content-disposition"].endswith("gull-raid.zip")
    refused = client.post("/content/packs/upload", files={"pack": ("<b>.zip", b"junk")})
    assert (refused.status_code, "&lt;b&gt;.zip is not a pack" in refused.text) == (422, True)


def test_an_edited_copy_of_our_map_is_used_by_the_scenario_that_it_is_uploaded_with(client):
    valley = client.get("/content/examples/airstrike/map/tarn-valley.toml").text.replace("Tarn Valley", "My Valley")
    files = [("files", ("raid.toml.txt", FIRST_STRIKE)), ("files", ("tarn-valley.toml", valley))]
    assert "now names your tarn-valley.toml" in client.post("/content/upload", files=files).text
    assert b'"My Valley"' in Seated.new(client, scenario="own/raid.toml").record()


@pytest.mark.long
@pytest.mark.parametrize(("width", "height"), [(1366, 768), (360, 740)])
def test_one_pack_is_dropped_on_the_lobby_and_another_is_chosen(open_page, width, height):
    page = open_page(width, height)
    drop(page, FILES)
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("details[open] > summary strong", has_text="Gull Raid")).to_be_visible()
    with page.expect_file_chooser() as asking:
        page.get_by_text("Install a pack").click()
    asking.value.set_files({"name": "raid.zip", "mimeType": "application/zip", "buffer": zipped(LONGER)})
    page.get_by_role("button", name="Keep both").wait_for()
    assert looks.faults(page) == []
    page.get_by_role("button", name="Keep both").click()
    expect(page.get_by_role("heading", name="Gull Raid (2)")).to_be_visible()
