"""A scenario with its options, and the vocabulary and observer that the adapters build once for it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache

from counterfire.adapters.observing import Observer
from counterfire.adapters.vocabulary import Vocabulary
from counterfire.api import catalogue
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.gamebase.title import Briefing


class Stage:
    """It never changes, so copies share it. A pickle carries the scenario whole, and needs no file."""

    def __init__(self, scenario: Scenario, options: Mapping[str, object] | None) -> None:
        session = GameSession.start(scenario, 0, options)
        self.scenario, self.options = scenario, session.header.options
        self.rules, self.vocabulary, self.observer = session.match.rules, Vocabulary(session), Observer(session)

    def __deepcopy__(self, memo: object) -> Stage:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        scenario = self.scenario
        return _unpickled, (scenario.id, scenario.title.id, scenario.text, scenario.briefing, *self.options.items())


@lru_cache(maxsize=8)
def _unpickled(name: str, game: str, content: str, briefing: Briefing, *options: tuple[str, object]) -> Stage:
    return Stage(Scenario(name, catalogue.find_title(game), json.loads(content), briefing), dict(options))
