"""Starting a game: from a scenario, from a record, or as a rematch. Each gives the link of whoever starts it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from counterfire.api.autoplay import LEVELS
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.service.by_link import inviting
from counterfire.service.club.members import Member
from counterfire.service.errors import Stale
from counterfire.service.games import GameService
from counterfire.service.link_secrets import hashed, new_secret
from counterfire.service.rematching import rematch_of
from counterfire.service.seating import PERSON, Pace, Seating
from counterfire.service.stored_game import StoredGame

_BOTS = {
    "regular": "The computer",
    "recruit": "The computer, going easy",
    "veteran": "The computer, at its best",
    "random": "The computer, at random",
}
_FRIENDS: dict[str, Pace] = {
    "friend": "live",
    "friend-over-days": "days",
    "challenge": "live",
    "challenge-over-days": "days",
}
CHALLENGE_OVER_DAYS = "challenge-over-days"
CHALLENGES = {"challenge": "Any member, now", CHALLENGE_OVER_DAYS: "Any member, over days"}
"""The opponents that only a club has."""
BY_LINK = "friend-by-link"
"""It is not among the `OPPONENTS`, as only some scenarios offer it, and a record cannot be carried on so."""
OPPONENTS = {level: _BOTS.get(level, level) for level in LEVELS} | {
    "friend": "A friend on this server, now",
    "friend-over-days": "A friend on this server, over days",
    PERSON: "A second player at this screen",
}


def start(
    games: GameService,
    scenario: Scenario,
    seat: str,
    opponent: str,
    name: str = "",
    options: Mapping[str, object] | None = None,
    own_dice: bool = False,
    by: Member | None = None,
    seed: int | None = None,
) -> str:
    if opponent == BY_LINK:
        if own_dice:
            raise BadInput("In a game by link the computer rolls, so that your friend can check the dice.")
        return inviting.invite(games, scenario, seat, name, options or {})
    players = _players([each.id for each in scenario.briefing.seats], seat, opponent, OPPONENTS | CHALLENGES)
    typed_by = tuple(each for each, player in players.items() if player == PERSON and own_dice)
    session = GameSession.start(scenario, seed, options, typed_by)
    pace = _FRIENDS.get(opponent, "screen")
    return sit_down(games, session, players, seat, pace, {seat: name}, by=by, challenge=opponent in CHALLENGES)


def carry_on(games: GameService, session: GameSession, opponent: str) -> str:
    """With a game that was opened from a record. The person takes the seat that is to act."""
    seat = (*session.match.waiting, *session.match.rules.seats)[0]
    players = _players(list(session.match.rules.seats), seat, opponent, OPPONENTS)
    return sit_down(games, session, players, seat, _FRIENDS.get(opponent, "screen"), {}, from_record=True)


def rematch(
    games: GameService,
    link: str,
    content: UserContent,
    permit: Callable[[], None] = lambda: None,
    by: Member | None = None,
) -> str:
    """With new dice, today's corrections and sides swapped. The others see the offer on the old game's page."""
    viewer = games.viewer(link)
    game, seating = viewer.game, viewer.game.seating
    if not (viewer.seats and game.over) or game.in_campaign:
        raise BadInput("A rematch is for the players of a game that is over, and not of a campaign's battle.")
    if offered := seating.places[viewer.seats[0]].rematch:
        return offered
    permit()
    seats = list(seating.places)
    swapped = dict(zip(seats, reversed(seats), strict=True))
    players = {new: PERSON if seating.places[old].link else game.players[old] for new, old in swapped.items()}
    typed_by = tuple(swapped[seat] for seat in game.session.header.typed_by)
    session = rematch_of(game.session, content, typed_by)
    if exchange := seating.exchange:
        own = inviting.invite_again(games, game, exchange, session.header)
        games.commit(game.reseated(seating.with_place(exchange.seat, rematch=own), ""))
        return own
    if seating.pace == "screen":
        return sit_down(games, session, players, swapped[viewer.seats[0]], "screen", {}, by=by)
    names = {new: seating.places[old].name for new, old in swapped.items()}
    invited, own = _invite(players, swapped[viewer.seats[0]], seating.pace, names)
    again, own = _add(games, StoredGame.new(session, invited.but(owner=seating.owner, is_rematch=True)), own, by)
    for old, new in swapped.items():
        seating = seating.with_place(old, rematch=invited.places[new].invitation)
    try:
        games.commit(game.reseated(seating, f"{game.name_of(viewer.seats[0])} offers a rematch."))
    except Stale:
        # Both asked at once, and the other's offer stands.
        games.store.remove(again.id)
        return rematch(games, link, content, permit, by)
    return own


def sit_down(
    games: GameService,
    session: GameSession,
    players: Mapping[str, str],
    seat: str,
    pace: Pace,
    names: Mapping[str, str],
    from_record: bool = False,
    link: str = "",
    by: Member | None = None,
    challenge: bool = False,
) -> str:
    if pace == "screen" or sum(player == PERSON for player in players.values()) < 2:
        game = StoredGame.at_one_screen(session, players, from_record)
        return _add(games, game, game.id if game.people else game.seating.watch, by)[1]
    seating, link = _invite(players, seat, pace, names, link)
    return _add(games, StoredGame.new(session, seating.but(from_record=from_record, challenge=challenge)), link, by)[1]


def _add(games: GameService, game: StoredGame, link: str, by: Member | None) -> tuple[StoredGame, str]:
    """If a member starts the game, their own link to it takes the place of this one."""
    if by:
        seating = by.seated(game.seating, game.id, game.seating.seats_of(link)).but(owner=by.id)
        game, link = replace(game, seating=seating), by.link_to(game.id)
    return games.add(game), link


def _players(seats: list[str], seat: str, opponent: str, opponents: Mapping[str, str]) -> dict[str, str]:
    for what, given, known in (("seat", seat, seats), ("opponent", opponent, list(opponents))):
        if given not in known:
            raise BadInput(unknown(what, given, known))
    return {other: PERSON if other == seat or opponent in _FRIENDS else opponent for other in seats}


def _invite(
    players: Mapping[str, str], seat: str, pace: Pace, names: Mapping[str, str], link: str = ""
) -> tuple[Seating, str]:
    """The seating, and the link of the one who has sat down."""
    seating, link = Seating.invited(players, pace), link or new_secret()
    for each, name in names.items():
        seating = seating.with_place(each, name=name[:40])
    return seating.with_place(seat, link=hashed(link)), link
