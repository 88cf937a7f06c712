"""The public names that a game in another package builds on. `docs/programmers/add-a-game.md` is their manual."""

from counterfire.engine import (
    Action,
    BadInput,
    Chance,
    Decision,
    Event,
    Json,
    Line,
    Note,
    Odds,
    Refusal,
    Result,
    Roll,
    Rolled,
    Rules,
    Secret,
    State,
    Tally,
    draw,
    outcomes,
)
from counterfire.engine.view import View
from counterfire.files.parts import Parts
from counterfire.files.schema import Schema, validate
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.revisions import Upgrade
from counterfire.gamebase.scene import Board, Button, Card, Effect, Fact, Offer, Piece, Scene, Shape
from counterfire.gamebase.title import Briefing, Option, OptionValue, Seat, Table, Title

__all__ = [
    "Action", "BadInput", "Board", "Bot", "Briefing", "Button", "Card", "Chance", "Decision", "Effect", "Event", "Fact",
    "Json", "Line", "Note", "Odds", "Offer", "Option", "OptionValue", "Parts", "Piece", "Refusal", "Result", "Roll",
    "Rolled", "Rules", "Scene", "Schema", "Seat", "Secret", "Shape", "State", "Table", "Tally", "Title", "Upgrade",
    "View", "draw", "outcomes", "validate",
]  # fmt: skip
