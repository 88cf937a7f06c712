"""Games between people at different devices, through the application in this process."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from counterfire.engine import Event
from counterfire.engine.history import Row
from counterfire.service.luck import Luck, fresh_rolls
from tests.engine.test_own_dice import ADVANCE as TO_THE_FIRE_PHASE
from tests.engine.test_own_dice import SHOT
from tests.service.test_updates import changed
from tests.web.devices import laptop, phone
from tests.web.server import Seated

MOVE = ("move heavy-tank-6", "to 0910")


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with laptop(tmp_path_factory.mktemp("data")) as host:
        host.app.state.services.games.bots.wake = lambda game: None
        yield host


@pytest.fixture
def anna(host):
    return Seated.new(host, opponent="friend", name="Anna")


@pytest.fixture
def boris(anna):
    return anna.joined_by(phone(anna.client))


def listen(seated):
    return seated.client.websocket_connect(f"ws://{seated.client.base_url.netloc.decode()}/api{seated.page}/live")


def heard(socket, key):
    while key not in (message := socket.receive_json()):
        pass
    return message


def said(seated):
    with listen(seated) as socket:
        return [message["text"] for message in heard(socket, "chat")["chat"]]


def test_an_invitation_shows_the_options_and_is_spent_by_joining(host):
    anna = Seated.new(host, opponent="friend-over-days", name="Anna", **{"option.forward_arc": "60"})
    device, invitation = phone(host), anna.invitation()
    page = device.get(invitation).text
    assert all(words in page for words in ("First Strike", "Anna", "Narrow, 60 degrees", "After 7 days"))
    assert device.get(f"/api{invitation}").status_code == 404
    form = {"once": re.search(r'name="once" value="([^"]+)', page)[1], "name": " Boris\n"}
    own, again = (device.post(f"{invitation}/join", data=form).url.path for _ in range(2))
    assert own == again == device.get(invitation).url.path != invitation
    assert Seated(device, own).position()["seat"] == "red"
    assert "Boris has taken this seat" in phone(host).post(f"{invitation}/join", data={"once": "x" * 20}).text
    assert own[7:] not in host.get("/").text + json.dumps(anna.position())


@pytest.mark.parametrize("route", ["orders", "preview", "undo", "suggestion", "resignation", "take-back", "stand-in"])
def test_a_link_acts_for_its_own_seat_alone(anna, boris, route):
    more = {"orders": {"choices": MOVE}, "preview": {"choices": MOVE}, "stand-in": {"at": "blue", "computer": True}}
    before = anna.position()
    for other in (boris, anna.watched_by(phone(anna.client))):
        assert other.post(route, seat="blue", **more.get(route, {})).status_code == 403
    assert anna.position() == before


def test_a_move_is_pushed_as_what_has_changed(anna, boris):
    with listen(boris) as socket, listen(anna.watched_by(phone(anna.client))) as watching:
        before = boris.position()
        assert heard(socket, "latest")["latest"] == before["revision"]
        heard(watching, "latest")
        anna.post("orders", *MOVE)
        news = heard(socket, "revision")
        assert heard(watching, "revision")["log"] == news["log"]
    whole = boris.position()
    assert news["base"] == before["revision"]
    assert [piece["id"] for piece in news["scene"]["pieces"] if isinstance(piece, dict)] == ["heavy-tank-6"]
    assert changed(before["scene"], news["scene"]) == whole["scene"]
    assert before["log"] + news["log"] == whole["log"]
    assert not whole["scene"]["buttons"]


def test_of_two_rival_orders_one_is_played_and_the_other_told(anna, boris):
    revision = anna.position()["revision"]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda to: anna.post("orders", MOVE[0], to, revision=revision), ("to 0910", "to 0909")))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert sum("Heavy Tank 6 moves" in entry["line"]["text"] for entry in boris.position()["log"]) == 1


def test_chat_is_for_the_players(anna, boris):
    spectator = anna.watched_by(phone(anna.client))
    for who, seat, status in ((boris, "red", 204), (boris, "blue", 403), (spectator, "red", 403)):
        assert who.client.post(f"/api{who.page}/chat", json={"seat": seat, "text": "<b>Hi"}).status_code == status
    assert said(anna) == ["Boris takes the seat of Red.", "<b>Hi"]
    with listen(spectator) as socket:
        assert "chat" not in heard(socket, "latest")
    flood = [boris.client.post(f"/api{boris.page}/chat", json={"seat": "red", "text": "x"}) for _ in range(40)]
    assert (flood[0].status_code, flood[-1].status_code) == (204, 429)


def test_a_roll_is_taken_back_only_if_the_opponent_agrees(anna, boris, host):
    anna.post("orders", *SHOT).raise_for_status()
    assert anna.post("undo").status_code == 422
    assert anna.post("take-back").json()["company"]["taking_back"] == ["blue"]
    anna.post("take-back/answer", agree=True)
    boris.post("take-back/answer", agree=False)
    assert not any(entry["withdrawn"] for entry in anna.position()["log"])
    anna.post("take-back")
    boris.post("take-back/answer", agree=True)
    assert "fire" in next(entry["line"]["text"] for entry in boris.position()["log"] if entry["withdrawn"])
    anna.post("orders", *SHOT[len(TO_THE_FIRE_PHASE) :]).raise_for_status()
    assert host.app.state.services.games.find(anna.page[7:]).session.match.dice_used == 2


def test_the_seed_comes_out_at_the_end_and_replay_proves_the_rolls(anna, boris, run, tmp_path):
    promised = re.search(r'id="fingerprint">(\w+)', boris.client.get(f"{boris.page}/dice").text)[1]
    anna.post("orders", *SHOT)
    assert all(b"your own log" in who.record() for who in (anna, boris))
    assert anna.post("resignation").json()["result"]["winners"] == ["red"]
    seed = re.search(r'id="seed">(\w+)', boris.client.get(f"{boris.page}/dice").text)[1]
    assert sha256(bytes.fromhex(seed)).hexdigest() == promised
    (path := tmp_path / "game.json").write_bytes(boris.record())
    assert run("replay --json --fingerprint", promised, path).json["winners"] == ["red"]
    assert "not the one that was promised" in run("replay --fingerprint", "0" * 64, path).err
    record = json.loads(boris.record())
    rolled = next(row for row in record["rows"] if "dice" in row)
    rolled["dice"] = [rolled["dice"][0] % 6 + 1]
    path.write_text(json.dumps(record), encoding="utf-8")
    assert "not the ones that the seed gives" in run("replay --fingerprint", promised, path).err


def test_a_rematch_swaps_sides_and_seats_the_other_at_one_press(anna, boris):
    assert anna.client.post(f"{anna.page}/rematch").status_code == 422
    boris.post("resignation")
    assert phone(anna.client).post(f"{anna.watched_by(anna.client).page}/rematch").status_code == 422
    again = Seated(boris.client, boris.client.post(f"{boris.page}/rematch", follow_redirects=False))
    assert (again.position()["seat"], anna.position()["company"]["rematch"]) == ("blue", True)
    hers = Seated(anna.client, anna.client.post(f"{anna.page}/rematch", follow_redirects=False))
    place = again.position()["company"]["places"]["red"]
    assert (hers.position()["seat"], place["name"], place["open"]) == ("red", "Anna", False)
    assert anna.client.post(f"{anna.page}/rematch").url.path == hers.page


def test_a_seat_is_handed_to_the_computer_and_taken_back_by_its_own_link(anna, boris):
    assert anna.post("stand-in", at="blue", computer=True).json()["thinking"]
    assert boris.post("stand-in", at="blue", computer=False).status_code == 403
    anna.post("stand-in", at="blue", computer=False)
    assert anna.post("orders", *MOVE).status_code == 200
    flood = [anna.post("stand-in", at="blue", computer=not n % 2).status_code for n in range(40)]
    assert (flood[0], 429 in flood) == (200, True)


def test_the_front_page_lists_the_games_that_wait_for_this_browser(anna, boris):
    assert "First Strike" in boris.client.get("/").text
    assert "Your turn" not in boris.client.get("/").text
    anna.post("orders", *TO_THE_FIRE_PHASE)
    while not boris.position()["prompt"]:
        anna.post("orders", "end").raise_for_status()
    assert "Your turn" in boris.client.get("/").text
    assert "First Strike" not in phone(anna.client).get("/").text


def test_the_host_replaces_a_lost_link_in_the_open(anna, boris, host):
    page = f"/hosting/games/{host.app.state.services.games.find(anna.page[7:]).id}"
    assert boris.client.post(page, data={"seat": "blue"}).status_code == 403
    with listen(boris) as socket:
        heard(socket, "latest")
        host.post(page, data={"seat": "red"})
        heard(socket, "gone")
    assert boris.client.get(f"/api{boris.page}").status_code == 404
    invitation = re.search(r'(/games/[\w-]+)" aria-label="The invitation for Red', host.get(page).text)[1]
    assert invitation[7:] not in json.dumps(anna.position())
    assert "new invitation for Red" in said(anna.joined_by(phone(host), invitation=invitation))[1]


def test_own_dice_are_asked_for_and_marked_in_the_log(host):
    anna = Seated.new(host, opponent="friend", dice="own")
    boris = anna.joined_by(phone(host))
    asked = anna.post("orders", *SHOT).json()
    assert (asked["dice"], boris.position()["dice"]) == ({"count": 1, "sides": 6}, None)
    assert "3-1" in asked["odds"][0]["title"]
    anna.post("orders", "rolled 6")
    assert "Blue rolls by hand: 6." in [entry["line"]["text"] for entry in boris.position()["log"]]
    assert "1 die, averaging 6.00" in boris.client.get(f"{boris.page}/dice").text


@pytest.mark.parametrize(
    ("faces", "beats"),
    [({6: 1}, 11 / 12), ({1: 2}, 1 / 72), ({3: 1, 4: 1}, 1 / 2), ({1: 30, 6: 30}, 1 / 2), ({3: 60}, 0.0117)],
)
def test_luck_is_the_share_of_fair_rolls_that_come_to_less(faces, beats):
    assert Luck(dict.fromkeys(range(1, 7), 0) | faces).beats == pytest.approx(beats, abs=0.0005)


def test_luck_counts_a_die_once_however_often_it_is_shown():
    rolled, picked_up = Event("command", "C-5", {}, (1, 5, 5)), Event("chain", "C-7", {}, (5, 5))
    assert list(fresh_rolls(Row(dice=(5, 1, 5), events=(rolled, picked_up)))) == [rolled]
