"""Changes to a club night. A pairing is stored as it came out, so a replay matches nobody again."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Literal, Self

from pydantic import model_validator

from counterfire.campaign.changes.base import Author, Change
from counterfire.campaign.night import USUAL_MINUTES, Clock, Night, Round, Table
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import Serial, forbid
from counterfire.engine import BadInput


def _names(campaign: Campaign, players: Iterable[int]) -> str:
    return ", ".join(campaign.player(player).name for player in players)


def _check_not_over(campaign: Campaign) -> None:
    if campaign.over:
        forbid("All three turns are closed, so there is no area left to fight in.", "TA-C2")


class _OfNight(Change):
    @property
    def subject(self) -> str:
        return "night"


class NightOpened(_OfNight):
    """It takes the place of any night that nobody ended."""

    kind: Literal["night-opened"] = "night-opened"
    day: date

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_not_over(campaign)
        if campaign.night and campaign.night.day == self.day:
            raise BadInput("Tonight's club night has begun already.")

    def apply(self, campaign: Campaign) -> None:
        campaign.nights.append(
            Night(self.day, minutes=campaign.nights[-1].minutes if campaign.nights else USUAL_MINUTES)
        )

    def tell(self, campaign: Campaign) -> str:
        return "A club night began."


class NightEnded(_OfNight):
    kind: Literal["night-ended"] = "night-ended"

    def apply(self, campaign: Campaign) -> None:
        campaign.nights[-1] = replace(campaign.open_night(), ended=True)

    def tell(self, campaign: Campaign) -> str:
        return "The club night ended."


class CheckedIn(Change):
    kind: Literal["checked-in"] = "checked-in"
    came: tuple[Serial, ...] = ()
    left: tuple[Serial, ...] = ()

    def apply(self, campaign: Campaign) -> None:
        night = campaign.open_night()
        for player in (*self.came, *self.left):
            campaign.player(player)
        campaign.nights[-1] = replace(night, present=night.present.union(self.came).difference(self.left))

    def tell(self, campaign: Campaign) -> str:
        deeds = ((self.came, "checked in"), (self.left, "left"))
        return " ".join(f"{_names(campaign, players)} {deed}." for players, deed in deeds if players)

    @property
    def subject(self) -> str:
        """After leaving, a player may check in again with the very same form."""
        players = (*self.came, *self.left)
        return f"check-in {players[0]}" if len(players) == 1 else ""


class Paired(_OfNight):
    """The whole seating of the next round, or a new seating of the present one."""

    kind: Literal["paired"] = "paired"
    round: Serial
    tables: tuple[Table, ...]
    waiting: tuple[Serial, ...] = ()

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if len(set(self._players)) < len(self._players) or len({t.number for t in self.tables}) < len(self.tables):
            raise ValueError("a round has each player and each table once")
        return self

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_not_over(campaign)

    def apply(self, campaign: Campaign) -> None:
        night = campaign.open_night()
        for player in self._players:
            campaign.player(player)
        if self.round == len(night.rounds) + 1:
            night = replace(night, rounds=(*night.rounds, Round(campaign.turn, campaign.last_game)), clock=None)
        if self.round != len(night.rounds):
            raise BadInput(f"Round {self.round} is not the round that is being played.")
        seated = replace(night.rounds[-1], tables=self.tables, waiting=self.waiting)
        campaign.nights[-1] = replace(night, rounds=(*night.rounds[:-1], seated))

    def tell(self, campaign: Campaign) -> str:
        is_new = self.round > len(campaign.open_night().rounds)
        before = () if is_new else campaign.open_round().tables
        told = [f"Round {self.round} was {'paired' if is_new else 'changed'}."]
        for table in self.tables:
            allies, axis = (campaign.player(player).name for player in table.players)
            told += [] if table in before else [f"Table {table.number}: {allies} against {axis}."]
        return " ".join(told) + (f" Waiting: {_names(campaign, self.waiting)}." if self.waiting else "")

    @property
    def _players(self) -> list[int]:
        return [*(player for table in self.tables for player in table.players), *self.waiting]


class ClockSet(Change):
    kind: Literal["clock-set"] = "clock-set"
    clock: Clock | None

    def check(self, campaign: Campaign, by: Author) -> None:
        campaign.open_round()

    def apply(self, campaign: Campaign) -> None:
        night = campaign.open_night()
        campaign.nights[-1] = replace(night, clock=self.clock, minutes=(self.clock or night).minutes)

    def tell(self, campaign: Campaign) -> str:
        if not self.clock:
            return "The clock was put away."
        minutes, seconds = divmod(self.clock.seconds, 60)
        return f"The clock {'runs from' if self.clock.since else 'was paused at'} {minutes}:{seconds:02}."

    @property
    def subject(self) -> str:
        return "clock"
