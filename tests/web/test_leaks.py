"""Nothing that a seat or a spectator can fetch holds the seed, or differs with another seat's secret."""

import re

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine.view import preview
from counterfire.games.air_power.rules.deployment import hiding_places
from counterfire.service.link_secrets import hashed, new_secret
from counterfire.service.seating import Seating
from counterfire.service.stored_game import StoredGame
from counterfire.space.plane import write_point
from tests.web.devices import laptop, phone
from tests.web.server import Seated
from tests.web.test_friends import heard, listen

SEED = 0x5EED_0123_4567_89AB_CDEF_0123_4567_89AB_CDEF


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with laptop(tmp_path_factory.mktemp("data")) as host:
        yield host


def everything_fetched(host, before, actor, choices, seat):
    """By that seat's link, or a spectator's, while the actor gives an order. The links themselves are blanked."""
    games, links = host.app.state.services.games, {own: new_secret() for own in before.match.rules.seats}
    seating = Seating.invited(dict.fromkeys(links, "person"), "live")
    for own, link in links.items():
        seating = seating.with_place(own, link=hashed(link))
    game = games.add(StoredGame.new(before, seating))
    other = Seated(phone(host), f"/games/{links.get(seat, seating.watch)}")
    with listen(other) as socket:
        heard(socket, "latest")
        games.commit(game.advanced(before.after(actor, choices)))
        found = [str(heard(socket, "revision"))]
    position = other.position()
    paths = [other.page + part for part in ("", "/dice", "/record")]
    paths += [
        f"/api{other.page}{part}" for part in ("", "/table", *(f"/frames/{n}" for n in (0, 1, position["last_order"])))
    ]
    found += [other.client.get(path).text for path in paths]
    for who in links:
        found += [other.post(route, *choices, seat=who).text for route in ("preview", "orders") if who != seat]
    found.append(other.post("preview", "nonsense", seat=seat or actor).text)
    return [re.sub(f"{other.page[7:]}|{seating.watch}", "LINK", text) for text in found]


def hiding_a_unit():
    session = GameSession.start(catalogue.built_in("air-power/village"), SEED)
    unit = session.match.state.in_hiding("german")[0]
    orders = [[f"place {unit.id} {write_point(at)}"] for at in hiding_places(session.match.state, unit)]
    return session, "german", [order for order in orders if not preview(session.match, "german", order).refusal][:2]


def deploying_in_the_fog():
    session = GameSession.start(catalogue.built_in("tank-aces/out-of-the-fog"), SEED)
    match = session.match
    while not (first := next((own for own in match.choices() if own.startswith("place")), None)):
        match.play("end" if "end" in match.choices() else match.choices()[0])
    places = [choice for choice in preview(match, match.waiting[0], [first]).choices if choice.startswith("to")]
    return session, match.waiting[0], [[first, place, "go"] for place in places[:2]]


@pytest.mark.parametrize("secret", [hiding_a_unit, deploying_in_the_fog])
def test_two_games_that_differ_in_a_secret_look_the_same_to_everyone_else(host, secret):
    before, actor, orders = secret()
    other = before.match.rules.rivals(actor)[0]
    for seat in (other, None):
        one, another = (everything_fetched(host, before, actor, choices, seat) for choices in orders)
        assert one == another
    one, another = (everything_fetched(host, before, actor, choices, actor) for choices in orders)
    assert one != another


@pytest.mark.parametrize("title", catalogue.titles())
def test_the_seed_is_in_nothing_that_can_be_fetched(host, title):
    name = next(name for name in catalogue.files() if name.startswith(title))
    session = GameSession.start(catalogue.built_in(name), SEED)
    actor = session.match.waiting[0]
    for seat in (actor, None):
        fetched = "".join(everything_fetched(host, session, actor, session.match.choices()[:1], seat))
        assert session.fingerprint in fetched
        assert not any(spelling in fetched for spelling in (f"{SEED:x}", str(SEED)))
