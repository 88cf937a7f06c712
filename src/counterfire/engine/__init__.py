"""The engine: steps, chance, events, secrets, history and odds. It knows no game and does no I/O."""

from counterfire.engine.chance import Roll, Rolled, Tally, draw
from counterfire.engine.errors import BadInput, IllegalChoice, Refusal, Tightened
from counterfire.engine.events import Event, Line, Note
from counterfire.engine.match import Match
from counterfire.engine.odds import Odds, outcomes
from counterfire.engine.rules import Rules
from counterfire.engine.state import Json, Result, Secret, State
from counterfire.engine.steps import Action, Chance, Decision, Step
from counterfire.engine.values import Value, immutable

__all__ = [
    "Action",
    "BadInput",
    "Chance",
    "Decision",
    "Event",
    "IllegalChoice",
    "Json",
    "Line",
    "Match",
    "Note",
    "Odds",
    "Refusal",
    "Result",
    "Roll",
    "Rolled",
    "Rules",
    "Secret",
    "State",
    "Step",
    "Tally",
    "Tightened",
    "Value",
    "draw",
    "immutable",
    "outcomes",
]
