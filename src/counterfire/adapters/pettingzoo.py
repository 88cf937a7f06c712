"""Any scenario as a PettingZoo AEC environment with action masks. `docs/programmers/scripting.md` is its manual."""

from collections.abc import Mapping
from os import PathLike, fspath
from random import Random
from typing import Any, ClassVar

from counterfire.adapters import needing_research
from counterfire.adapters.observing import rewards
from counterfire.adapters.stage import Stage
from counterfire.adapters.vocabulary import Spelling
from counterfire.api import catalogue
from counterfire.api.game import Game
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession

with needing_research():
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]


def env(
    scenario: str | PathLike[str], options: Mapping[str, object] | None = None, render_mode: str | None = None
) -> Any:
    """The agents are the seats. `words` names the actions, and `game` is the game in hand."""
    return OrderEnforcingWrapper(_Environment(catalogue.find_scenario(fspath(scenario)), options, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {"name": "counterfire_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, scenario: Scenario, options: Mapping[str, object] | None, render_mode: str | None):
        super().__init__()
        self._stage, self.render_mode = Stage(scenario, options), render_mode
        self._session, self._seeds = GameSession.start(scenario, 0, options), Random()
        self._spelling: Spelling = self._stage.vocabulary.begin(())
        self.words, self.possible_agents = self._stage.vocabulary.words, list(self._session.match.rules.seats)
        self.action_spaces = {seat: spaces.Discrete(len(self.words)) for seat in self.possible_agents}
        self.observation_spaces = {seat: self._observation_space() for seat in self.possible_agents}

    def __getstate__(self) -> dict[str, Any]:
        """A `Game` knows how to be pickled and copied."""
        return vars(self) | {"_session": self.game}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _session=state["_session"]._session)

    @property
    def game(self) -> Game:
        return Game(self._session)

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """A seed gives the dice of `new_game`, and settles those of the resets after it. Options are set by `env`."""
        if seed is not None:
            self._seeds = Random(int(seed))
        self._session = GameSession.start(
            self._stage.scenario, self._seeds.getrandbits(64) if seed is None else int(seed), self._stage.options
        )
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._ask()

    def observe(self, agent: str) -> dict[str, Any]:
        asked = agent == self.agent_selection and not self._session.match.state.result
        mask = np.zeros(len(self.words), np.int8)
        mask[self._spelling.legal if asked else []] = 1
        figures = self._stage.observer.observe(self._session.match.state, agent, self._spelling.said if asked else ())
        return {"observation": np.array(figures, np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises BadInput, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._spelling = self._spelling.then(-1 if action is None else int(action))
        if choice := self._spelling.choice:
            self._session.match.play(choice, self.agent_selection)
            self._ask()

    def render(self) -> str | None:
        return "\n".join(self.game.log()) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _ask(self) -> None:
        match = self._session.match
        self._spelling = self._stage.vocabulary.begin(match.choices())
        if match.waiting:
            self.agent_selection = match.waiting[0]
            return
        self.rewards = dict(zip(self.agents, rewards(match.state, match.rules.seats), strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _observation_space(self) -> Any:
        figures = spaces.Box(-1, 1, (self._stage.observer.size,), np.float32)
        return spaces.Dict({"observation": figures, "action_mask": spaces.Box(0, 1, (len(self.words),), np.int8)})
