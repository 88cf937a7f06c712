"""The figures that a campaign begins with and keeps, so that no later correction of ours changes its standings."""

from functools import cache, cached_property
from typing import Annotated

from pydantic import Field, field_validator

from counterfire.campaign.settings import TurnFigures, figures
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Schema, validate
from counterfire.gamebase.revisions import Revision, revision_after, upgrades_since
from counterfire.games.tank_aces.abilities import ACE_OF_ACES, AbilityEntry, abilities
from counterfire.games.tank_aces.experience import ExperienceTable
from counterfire.games.tank_aces.upgrades import UPGRADES
from counterfire.games.tank_aces.vehicles import DATA

Requirement = tuple[Annotated[int, Field(ge=1, le=ACE_OF_ACES)], Id | None]
"""An ability's level, and the ability that it needs."""


class KeptFigures(Schema):
    rules_revision: Revision
    experience: ExperienceTable
    turns: tuple[TurnFigures, TurnFigures, TurnFigures]
    requirements: dict[Id, Requirement]

    @field_validator("rules_revision")
    @classmethod
    def _is_not_newer(cls, revision: int) -> int:
        upgrades_since(revision, UPGRADES)
        return revision

    @field_validator("requirements")
    @classmethod
    def _names_abilities(cls, requirements: dict[str, Requirement]) -> dict[str, Requirement]:
        for name in (*requirements, *(needs for _, needs in requirements.values() if needs)):
            if name not in abilities():
                raise ValueError(unknown("ability", name, abilities()))
        return requirements

    def turn(self, number: int) -> TurnFigures:
        return self.turns[number - 1]

    @cached_property
    def abilities(self) -> dict[str, AbilityEntry]:
        """Today's abilities, with this campaign's requirements. One that was added since has today's."""
        kept = {key: {"level": level, "needs": needs} for key, (level, needs) in self.requirements.items()}
        return {key: ability.model_copy(update=kept.get(key)) for key, ability in abilities().items()}


def todays_figures() -> KeptFigures:
    requirements = {key: (ability.level, ability.needs) for key, ability in abilities().items()}
    standard = {"experience": figures().experience, "turns": figures().turns, "requirements": requirements}
    return validate(KeptFigures, standard | {"rules_revision": revision_after(UPGRADES)})


@cache
def first_figures() -> KeptFigures:
    """The figures for a campaign of version 1, which stored none."""
    stored = read_toml(DATA / "campaign-version-1.toml")
    chains = stored.pop("chains")
    links = (pair for chain in chains for pair in enumerate(zip(chain, [None, *chain], strict=False), 1))
    return validate(KeptFigures, stored | {"requirements": {key: (level, needs) for level, (key, needs) in links}})
