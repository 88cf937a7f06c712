"""Any scenario as an OpenSpiel game, with a chance node for each die. `docs/programmers/scripting.md` is its manual."""

import json
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike, fspath
from typing import Any

from counterfire.adapters import needing_research
from counterfire.adapters.node import Node, opening
from counterfire.adapters.observing import rewards
from counterfire.adapters.stage import Stage
from counterfire.api import catalogue
from counterfire.gamebase.title import spelled

with needing_research():
    import numpy as np
    import pyspiel

__all__ = ["load"]

_NAME = "counterfire"
_MOST_FACES = 9999
_LONGEST_GAME = 1_000_000
"""OpenSpiel requires a limit. There is no true one, as a player may load and unload a unit for ever."""


def load(scenario: str | PathLike[str], options: Mapping[str, object] | None = None) -> Any:
    """The players are the seats, in order. `words` names the actions."""
    chosen = ";".join(f"{key}:{spelled(value)}" for key, value in (options or {}).items())
    return pyspiel.load_game(_NAME, {"scenario": fspath(scenario), "options": chosen})


def _read(scenario: str, options: str) -> Stage:
    """Options are written `key:value;key:value`."""
    chosen = {key: value for key, _, value in (pair.partition(":") for pair in options.split(";") if pair)}
    return Stage(catalogue.find_scenario(scenario), chosen)


_built_in = lru_cache(maxsize=8)(_read)


def _stage_for(scenario: str, options: str) -> Stage:
    """Built-in scenarios are cached. A file is read each time, as it may have been edited."""
    return (_read if catalogue.is_file(scenario) else _built_in)(scenario, options)


def _game_type(zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=_NAME,
        long_name="Counterfire",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=8,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"scenario": next(iter(catalogue.files())), "options": ""},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, str], stage: Stage | None = None) -> None:
        self.stage = stage or _stage_for(params["scenario"], params["options"])
        self.words, players = self.stage.vocabulary.words, len(self.stage.rules.seats)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.words),
            max_chance_outcomes=_MOST_FACES,
            num_players=players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if players == 2 else None,
            max_game_length=_LONGEST_GAME,
        )
        super().__init__(_game_type(zero_sum=players == 2), info, params)

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own way loses our attributes, and fails in a process that has not imported this module."""
        return _Game, (self.get_parameters(), self.stage)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        return _Observer(self.stage.observer.size, recalls=bool(iig_obs_type and iig_obs_type.perfect_recall))


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.node: Node = opening(game.stage)

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        return _resumed, (self.get_game().get_parameters(), self.node.stage, self.history())

    def current_player(self) -> Any:
        if seat := self.node.seat:
            return self.node.stage.rules.seats.index(seat)
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else pyspiel.PlayerId.CHANCE

    def is_terminal(self) -> bool:
        return self.node.state.result is not None

    def returns(self) -> list[float]:
        return rewards(self.node.state, self.node.stage.rules.seats)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        faces = self.node.sides
        return [(face, 1 / faces) for face in range(faces)]

    def _legal_actions(self, player: int) -> list[int]:
        return self.node.spelling.legal

    def _apply_action(self, action: int) -> None:
        self.node = self.node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"face {action + 1}" if player == pyspiel.PlayerId.CHANCE else self.node.stage.vocabulary.words[action]

    def __str__(self) -> str:
        return json.dumps([self.node.stage.rules.dump(self.node.state), self.node.spelling.said, self.node.faces])


def _resumed(params: dict[str, str], stage: Stage, actions: list[int]) -> _State:
    state = _Game(params, stage).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, size: int, recalls: bool) -> None:
        self.recalls = recalls
        self.tensor = None if recalls else np.zeros(size, np.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.node.figures(state.node.stage.rules.seats[player])

    def string_from(self, state: _State, player: int) -> str:
        seat = state.node.stage.rules.seats[player]
        return "\n".join([*(state.node.recalled(seat) if self.recalls else ()), state.node.described(seat)])


pyspiel.register_game(_game_type(zero_sum=False), _Game)
