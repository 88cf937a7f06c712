"""Changes to players, their abilities and their forces."""

from typing import Literal

from counterfire.campaign import picks
from counterfire.campaign.changes.base import ORGANISER, Author, Change, differences
from counterfire.campaign.forces import Force
from counterfire.campaign.players import Player, side_of
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import Serial, forbid, name_key
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.files.schema import Id, Prose
from counterfire.games.tank_aces.abilities import abilities
from counterfire.games.tank_aces.companies import arsenal
from counterfire.games.tank_aces.vehicles import TeamType

MOST_PLAYERS = 1000


def enrol(campaign: Campaign, player: Player) -> None:
    if len(campaign.players) >= MOST_PLAYERS:
        raise BadInput(f"A campaign has at most {MOST_PLAYERS:,} players.")
    campaign.last_player += 1
    _enter(campaign, campaign.last_player, player)


def _enter(campaign: Campaign, number: int, player: Player) -> None:
    other = campaign.named(player.name)
    if other and other != number and name_key(campaign.players[other].name) == name_key(player.name):
        raise BadInput(f"{player.name} is in this campaign already. If that is you, the organiser has a link for you.")
    campaign.players[number] = player
    campaign.known_as[name_key(player.name)] = number


def _check_company(player: Player) -> None:
    company = player.listed_company
    if player.company and not company:
        raise BadInput(unknown("company", player.company, arsenal().companies))
    if company and side_of(company) != player.side:
        forbid(f"{company.name} fights for the {side_of(company).title()}.", "TA-C17")


class Joined(Change):
    kind: Literal["joined"] = "joined"
    player: Player

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_company(self.player)

    def apply(self, campaign: Campaign) -> None:
        enrol(campaign, self.player)

    def skip(self, campaign: Campaign) -> None:
        campaign.last_player += 1

    def tell(self, campaign: Campaign) -> str:
        return f"{self.player.name} joined the {self.player.side.title()}."


class Amended(Change):
    kind: Literal["amended"] = "amended"
    number: Serial
    player: Player

    def check(self, campaign: Campaign, by: Author) -> None:
        old, new = campaign.player(self.number), self.player
        _check_company(new)
        deserts = old.side != new.side or (old.company_name and old.company_name != new.company_name)
        if deserts and by != ORGANISER and campaign.games_of[self.number]:
            forbid("You keep your side, company and variant for the whole campaign.", "TA-C17")

    def apply(self, campaign: Campaign) -> None:
        campaign.player(self.number)
        _enter(campaign, self.number, self.player)

    def tell(self, campaign: Campaign) -> str:
        old = campaign.player(self.number)
        return f"{old.name}: {differences(old.model_dump(), self.player.model_dump())}."

    @property
    def subject(self) -> str:
        return f"player {self.number}"


class Merged(Change):
    """One person was entered twice."""

    kind: Literal["merged"] = "merged"
    number: Serial
    into: Serial
    fills_blanks: bool = False
    """The player who is kept takes any names, company and force list that only the duplicate has."""

    def apply(self, campaign: Campaign) -> None:
        gone, kept = campaign.player(self.number), campaign.player(self.into)
        if self.number == self.into:
            raise BadInput("Choose two different players to merge.")
        for game, result in campaign.results.items():
            if set(result.players) == {self.number, self.into}:
                raise BadInput(f"{gone.name} and {kept.name} met in game {game}, so they cannot be one player.")
            campaign.results[game] = result.renumbered(self._now)
        held = campaign.picks.get(self.into, ())
        campaign.picks[self.into] = picks.joined(campaign.figures.abilities, held, campaign.picks.pop(self.number, ()))
        if not campaign.force(self.into).platoons:
            lists = campaign.listed_in.items()
            campaign.listed_in |= {(self.into, turn): own for (player, turn), own in lists if player == self.number}
        if self.fills_blanks:
            campaign.players[self.into] = kept.filled_from(gone)
            if not campaign.force(self.into).platoons:
                campaign.forces.pop(self.into, None)
        campaign.forces.setdefault(self.into, campaign.forces.pop(self.number, Force()))
        campaign.disputes = {game: d._replace(player=self._now(d.player)) for game, d in campaign.disputes.items()}
        campaign.nights = [night.merged(self.number, self.into) for night in campaign.nights]
        campaign.known_as = {name: self._now(player) for name, player in campaign.known_as.items()}
        campaign.merged = {old: self._now(new) for old, new in campaign.merged.items()} | {self.number: self.into}
        campaign.retired.discard(self.number)
        del campaign.players[self.number]

    def tell(self, campaign: Campaign) -> str:
        return f"{campaign.player(self.number).name} was merged into {campaign.player(self.into).name}."

    def _now(self, player: int) -> int:
        return self.into if player == self.number else player


class Retired(Change):
    """A retired player's games still count."""

    kind: Literal["retired"] = "retired"
    number: Serial
    retired: bool = True

    def apply(self, campaign: Campaign) -> None:
        campaign.player(self.number)
        (campaign.retired.add if self.retired else campaign.retired.discard)(self.number)

    def tell(self, campaign: Campaign) -> str:
        return f"{campaign.player(self.number).name} {'retired' if self.retired else 'came back'}."

    @property
    def subject(self) -> str:
        return f"retirement {self.number}"


class Picked(Change):
    kind: Literal["picked"] = "picked"
    number: Serial
    ability: Id

    def check(self, campaign: Campaign, by: Author) -> None:
        self._check_names(campaign)
        if refusal := campaign.pick_refusal(self.number, abilities()[self.ability]):
            forbid(*refusal)

    def apply(self, campaign: Campaign) -> None:
        self._check_names(campaign)
        held = campaign.picks.get(self.number, ())
        campaign.picks[self.number] = picks.joined(campaign.figures.abilities, held, [self.ability])
        if campaign.picks[self.number] == held:
            forbid(f"{abilities()[self.ability].name} does not follow from the ace's other abilities.", "TA-C15")

    def tell(self, campaign: Campaign) -> str:
        return f"{campaign.player(self.number).name} chose {abilities()[self.ability].name}."

    def _check_names(self, campaign: Campaign) -> None:
        campaign.player(self.number)
        if self.ability not in abilities():
            raise BadInput(unknown("ability", self.ability, abilities()))


class Listed(Change):
    """A list is kept even if it breaks a rule, since it is built a platoon at a time."""

    kind: Literal["listed"] = "listed"
    number: Serial
    force: Force

    def apply(self, campaign: Campaign) -> None:
        campaign.player(self.number)
        campaign.forces[self.number] = campaign.listed_in[self.number, campaign.closed + 1] = self.force

    def tell(self, campaign: Campaign) -> str:
        platoons = ", ".join(platoon.title for platoon in self.force.platoons) or "empty"
        return f"{campaign.player(self.number).name}'s force is now {platoons} ({self.force.points} points)."

    @property
    def subject(self) -> str:
        return f"force {self.number}"


class StoodIn(Change):
    """How a platoon that was typed in fights on screen: tanks by their figures, and troops as a Support platoon."""

    kind: Literal["stood-in"] = "stood-in"
    name: Prose
    stand_in: TeamType | Id

    def apply(self, campaign: Campaign) -> None:
        campaign.stand_ins[self._platoon] = self.stand_in

    def tell(self, campaign: Campaign) -> str:
        if isinstance(tank := self.stand_in, str):
            return f"{self.name} fights on screen as {self.stand_in}."
        armour = f"armour {tank.front}, {tank.side} and {tank.top}"
        gun = f"anti-tank {tank.gun.anti_tank}" if tank.gun else "only machine-guns"
        return f"{self.name} fights on screen with {armour}, and {gun}."

    @property
    def subject(self) -> str:
        return f"stand-in {self._platoon}"

    @property
    def _platoon(self) -> tuple[str, str]:
        return "troops" if isinstance(self.stand_in, str) else "tanks", name_key(self.name)
