"""What the benchmark plays. Each subject goes through its public API, with the same loop and the same generator."""

from random import Random
from typing import Any, Protocol

import catanatron  # GPL: only the benchmark may import it
import pyspiel

from counterfire.api.autoplay import play_out
from counterfire.api.game import Game
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession

ALL = 10**9


class Subject(Protocol):
    def start(self, seed: int) -> Any: ...

    def play(self, game: Any, luck: Random, most: int = ALL) -> int:
        """Play at random. Returns the number of decisions."""

    def copy(self, game: Any) -> Any: ...


class Counterfire:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    def start(self, seed: int) -> Game:
        return Game(GameSession.start(self.scenario, seed))

    def play(self, game: Game, luck: Random, most: int = ALL) -> int:
        pick, made = luck.choice, 0
        while made < most and not game.over:
            game.play(pick(game.choices()))
            made += 1
        return made

    def copy(self, game: Game) -> Game:
        return game.copy()

    def play_regular(self, seed: int) -> None:
        session = GameSession.start(self.scenario, seed)
        play_out(session, dict.fromkeys(session.match.rules.seats, "regular"))


class Catanatron:
    """Its forced actions, such as rolling the dice, count as decisions."""

    def __init__(self, players: int) -> None:
        self.colours = list(catanatron.Color)[:players]

    def start(self, seed: int) -> Any:
        players = [catanatron.RandomPlayer(colour) for colour in self.colours]
        return catanatron.Game(players, seed=seed + 1)

    def play(self, game: Any, luck: Random, most: int = ALL) -> int:
        pick, made, limit = luck.choice, 0, catanatron.game.TURNS_LIMIT
        while made < most and game.winning_color() is None and game.state.num_turns < limit:
            game.execute(pick(game.state.playable_actions))
            made += 1
        return made

    def copy(self, game: Any) -> Any:
        return game.copy()


class Backgammon:
    """Its rolls take time but are no decisions, as with ours."""

    def __init__(self) -> None:
        self.rules = pyspiel.load_game("backgammon")

    def start(self, seed: int) -> Any:
        return self.rules.new_initial_state()

    def play(self, game: Any, luck: Random, most: int = ALL) -> int:
        made = 0
        while made < most and not game.is_terminal():
            if game.is_chance_node():
                game.apply_action(luck.choices(*zip(*game.chance_outcomes(), strict=True))[0])
            else:
                game.apply_action(luck.choice(game.legal_actions()))
                made += 1
        return made

    def copy(self, game: Any) -> Any:
        return game.clone()
