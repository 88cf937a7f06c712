"""What members do with games, within their limits. Where a member may be None, that is the host or a guest."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from counterfire.api.autoplay import LEVELS
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.service import invitations, starting
from counterfire.service.club import limits, roster
from counterfire.service.club.bot_time import BotTime
from counterfire.service.club.members import Member, has_others
from counterfire.service.club.ports import MemberStore
from counterfire.service.errors import NoSuchGame
from counterfire.service.games import GameService
from counterfire.service.invitations import Known
from counterfire.service.link_secrets import derived
from counterfire.service.ports import Listing
from counterfire.service.stored_game import StoredGame

_TAKEN_UP = "That challenge is no longer open. If someone has taken it up, the game is in your lobby."


class Club:
    def __init__(
        self, games: GameService, store: MemberStore, folder: Path, lock: AbstractContextManager[object] | None = None
    ) -> None:
        """`folder` holds the host's content. The lock keeps two requests from both taking the last of a limit."""
        self._games, self.store, self._folder, self._lock = games, store, folder, lock or nullcontext()
        self.roster, self.bot_time = roster.Roster(games, store, self._lock), BotTime(store)
        games.bots.allowance = self.bot_time

    @property
    def exists(self) -> bool:
        return bool(self.store.members_link() or self.store.everyone())

    def content(self, member: Member | None) -> UserContent:
        return UserContent(self.store.folder_of(member.id), limits.ROOM) if member else UserContent(self._folder)

    def games_of(self, member: Member) -> list[Known]:
        found = self.store.games_of(member.id)
        return [Known(game, member.link_to(game.id), member.seats_in(game.seating)) for game in found]

    def challenges(self) -> list[Listing]:
        return [game for game in self.store.challenges() if game.open_seat]

    def start(
        self,
        member: Member | None,
        scenario: str,
        seat: str,
        opponent: str,
        name: str = "",
        options: Mapping[str, object] | None = None,
        own_dice: bool = False,
        seed: int | None = None,
    ) -> str:
        found = self.content(member).scenario(scenario)
        with self._lock:
            if member:
                self._check_start(member, opponent)
            return starting.start(self._games, found, seat, opponent, name, options, own_dice, member, seed)

    def join(self, member: Member | None, invitation: str, once: str, name: str, is_host: bool = False) -> str:
        with self._lock:
            seating = self._games.find(invitation).seating
            if seating.challenge and not (member or is_host):
                raise BadInput("This is an open challenge, which only a member of the club can take up.")
            if member and (own := member.seats_in(seating)) and seating.invites(invitation) not in own:
                raise BadInput("You already have a seat in this game.")
            if member and not member.seats_in(seating):
                self._check_room(member)
            return invitations.join(self._games, invitation, once, name, member)

    def rematch(self, link: str, permit: Callable[[], None] = lambda: None) -> str:
        """It is the game of the member who asks for it. A guest's stays with whoever started the last.

        A player who has been offered one takes their seat in it at once, under the name that they had.
        """
        viewer = self._games.viewer(link)
        seating = viewer.game.seating
        asker = self.store.get(seating.places[viewer.seat].member) if viewer.seat else None

        def check() -> None:
            permit()
            if asker:
                self._check_room(asker)

        with self._lock:
            content = self.content(asker or self.store.get(seating.owner))
            found = starting.rematch(self._games, link, content, check, asker)
        again = self._games.find(found).seating
        if (seat := again.invites(found)) and (again.places[seat].open or again.seats_of(derived(found, link))):
            return self.join(asker, found, link, again.places[seat].name)
        return found

    def withdraw(self, member: Member | None, game_id: str) -> None:
        """A member withdraws their own challenge, and the host any."""

        def withdrawn(game: StoredGame) -> None:
            _check_own(member, game)
            if not game.seating.challenge:
                raise BadInput(_TAKEN_UP)
            roster.discard(self._games, game)

        roster.with_latest(self._games, game_id, withdrawn)

    def delete(self, member: Member, game_id: str) -> None:
        """A game with someone else leaves only this member's lobby, and only once it is over."""

        def deleted(game: StoredGame) -> None:
            _check_own(member, game)
            if has_others(game.seating, member.id) and not game.over:
                raise BadInput("Someone else is playing in this game. Finish it or resign, and then you can delete it.")
            roster.leave(self._games, member, game)

        roster.with_latest(self._games, game_id, deleted)

    def _check_start(self, member: Member, opponent: str) -> None:
        if opponent == starting.BY_LINK:
            raise BadInput("On a club's server, invite your friend to a game here, or post an open challenge.")
        self._check_room(member)
        if opponent in starting.CHALLENGES:
            limits.check_room_for_challenge(self.store.games_of(member.id))
        if opponent in LEVELS:
            self.bot_time.check(member.id)

    def _check_room(self, member: Member) -> None:
        # They may have been removed, or given a new link, since the request began.
        if self.store.get(member.id) != member:
            raise BadInput(roster.NOT_A_MEMBER)
        limits.check_room_for_game(self.store.games_of(member.id))


def _check_own(member: Member | None, game: StoredGame) -> None:
    if member and not member.seats_in(game.seating):
        raise NoSuchGame
