"""What a study plays. The plan and a game's number settle the whole game, whichever worker plays it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from counterfire.api import catalogue, own_bots
from counterfire.api.autoplay import DEFAULT_LEVEL, LEVELS, own_or_built_in
from counterfire.api.scenario import Scenario, settle_options
from counterfire.api.session import GameSession
from counterfire.api.upgrading import upgraded_content
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files.schema import Id, Label, Schema, reading
from counterfire.gamebase.revisions import FIRST_REVISION, Revision
from counterfire.gamebase.title import Briefing
from counterfire.lab import sweeps

MOST_GAMES = 1_000_000
MOST_SEED = 999_999_999
"""The limit keeps each game's seed within the 15 digits that a spreadsheet holds exactly."""


class Variant(Schema):
    """The scenario at one setting of the sweep."""

    label: str = ""
    content: dict[str, Any]
    options: dict[str, bool | int | str]


class GameSpec(NamedTuple):
    """One game, with all that a worker needs to play it."""

    game: str
    scenario: str
    briefing: Briefing
    variant: Variant
    seed: int
    levels: dict[str, str]

    def start(self) -> GameSession:
        scenario = Scenario(self.scenario, catalogue.find_title(self.game), self.variant.content, self.briefing)
        return GameSession.start(scenario, self.seed, self.variant.options)


class Plan(Schema):
    format: Literal["counterfire-study"] = "counterfire-study"
    version: Literal[1, 2] = 2
    game: Id
    rules_revision: Revision = FIRST_REVISION
    bot_revision: Revision = FIRST_REVISION
    own_bots: dict[str, str] = Field({})
    """The fingerprint of each bot that a user wrote."""
    scenario: Label
    briefing: Briefing
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)]
    """The number of games for each variant."""
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)]
    levels: dict[str, str]
    swap: bool = False
    sweep: str = ""
    variants: tuple[Variant, ...] = Field(min_length=1, max_length=sweeps.MOST_SETTINGS)

    @property
    def total(self) -> int:
        return self.games * len(self.variants)

    @property
    def outdated(self) -> str:
        """Why no more games can be added to this study, or an empty string if they can."""
        title = catalogue.find_title(self.game)
        if self.rules_revision != title.rules_revision:
            return f"The rules of {title.name} have changed since this study began"
        if self.bot_revision != title.bot_revision and set(self.levels.values()) & set(LEVELS):
            return f"The bots of {title.name} have changed since this study began"
        return ""

    def upgraded(self) -> "Plan":
        """The plan with its content upgraded. Its revisions stay, as they say how its games were played."""
        title, variants = catalogue.find_title(self.game), []
        for variant in self.variants:
            content, options = upgraded_content(title, self.rules_revision, variant.content, variant.options)
            variants.append(variant.model_copy(update={"content": content, "options": options}))
        return self.model_copy(update={"variants": tuple(variants)})

    def spec(self, number: int) -> GameSpec:
        """Variants take turns and share their seeds, so a study that is stopped early still compares them fairly."""
        round_, variant = divmod(number, len(self.variants))
        seed, swapped = divmod(round_, 2) if self.swap else (round_, 0)
        levels = dict(zip(self.levels, reversed(self.levels.values()), strict=True)) if swapped else self.levels
        seed += self.seed * MOST_GAMES
        return GameSpec(self.game, self.scenario, self.briefing, self.variants[variant], seed, levels)


def make_plan(
    scenario: Scenario,
    games: int,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    options: Mapping[str, object] | None = None,
    sweep: str = "",
    swap: bool = False,
) -> Plan:
    """Make a study's plan. Any bad setting is refused here, before a game is played."""
    _check_range("the number of games", games, 1, MOST_GAMES)
    _check_range("a study's seed", seed, 0, MOST_SEED)
    session = GameSession.start(scenario, 0, options)
    for seat, level in (bots or {}).items():
        session.check_seat(seat)
        own_or_built_in(session, level)
    levels = dict.fromkeys(session.match.rules.seats, DEFAULT_LEVEL) | dict(bots or {})
    if swap and (len(levels) != 2 or len(set(levels.values())) != 2):
        raise BadInput("swapping sides needs two seats, with a different bot in each")
    variants = _variants(scenario, session, options or {}, sweep)
    name = sweep.partition("=")[0].strip()
    return Plan(
        game=scenario.title.id,
        rules_revision=scenario.title.rules_revision,
        bot_revision=scenario.title.bot_revision,
        own_bots={level: own_bots.fingerprint(level) for level in levels.values() if level not in LEVELS},
        scenario=scenario.id,
        briefing=session.briefing,
        games=games,
        seed=seed,
        levels=levels,
        swap=swap,
        sweep=name,
        variants=variants,
    )


def _variants(scenario: Scenario, plain: GameSession, options: Mapping[str, object], sweep: str) -> tuple[Variant, ...]:
    if not sweep.strip():
        return (Variant(content=scenario.content, options=plain.header.options),)
    variants = []
    name, settings = sweeps.read(sweep)
    for setting in settings:
        with reading(f"sweep {quoted(f'{name}={setting}')}"):
            content, chosen = sweeps.changed(plain, options, name, setting)
            session = GameSession.start(replace(scenario, content=content), 0, chosen)
            if session.match.rules.seats != plain.match.rules.seats:
                raise BadInput("changes the seats, so the results could not be compared")
        settled = settle_options(scenario.title, content, chosen)
        variants.append(Variant(label=setting, content=content, options=settled))
    return tuple(variants)


def _check_range(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise BadInput(f"{what} is from {least} to {most:,}, not {quoted(number)}")
