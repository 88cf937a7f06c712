"""A view of a battle as a scene."""

from collections.abc import Callable, Iterator
from typing import Any

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.open_table.drawing import circle
from counterfire.gamebase.scene import Scene, Shape, memo_by_identity
from counterfire.games.air_power.rules.activation import Act, Activation
from counterfire.games.air_power.rules.advance import Advance
from counterfire.games.air_power.rules.air_attack import ChooseMission, PlanAttack
from counterfire.games.air_power.rules.artillery import CallArtillery
from counterfire.games.air_power.rules.charge import PlanAssault
from counterfire.games.air_power.rules.concealment import ShareSuppression
from counterfire.games.air_power.rules.deployment import Deploy
from counterfire.games.air_power.rules.fire import Aim
from counterfire.games.air_power.rules.flak import FireFlak
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.opportunity import OpportunityFire
from counterfire.games.air_power.rules.pulses import ChooseChain, GiveOrders
from counterfire.games.air_power.rules.reconnaissance import ChooseSearch
from counterfire.games.air_power.rules.shots import Brace, ChooseVictim
from counterfire.games.air_power.rules.smoke import CallSmoke
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.view import air_orders, ground_orders, panels, pieces, unit_orders
from counterfire.games.air_power.view.controls import fold
from counterfire.games.air_power.view.effects import effects
from counterfire.games.air_power.view.scores import scores
from counterfire.games.air_power.view.trays import trays
from counterfire.space.plane import INCH

PHASES = {"deploy": "Deploy", "pulses": "Pulses"}


_CONTROLS: dict[type, Callable[[Controls[Battle], Any], None]] = {
    Deploy: lambda controls, _: ground_orders.deploy(controls),
    ChooseChain: lambda controls, _: ground_orders.chain(controls),
    GiveOrders: lambda controls, _: ground_orders.orders(controls),
    FormGroup: ground_orders.group,
    Activation: unit_orders.activation,
    Advance: unit_orders.advance,
    PlanAssault: ground_orders.assault,
    CallSmoke: air_orders.smoke,
    Act: unit_orders.act,
    Aim: unit_orders.aim,
    OpportunityFire: unit_orders.opportunity,
    ChooseMission: lambda controls, _: air_orders.mission(controls),
    PlanAttack: air_orders.attack,
    ChooseSearch: air_orders.search,
    CallArtillery: air_orders.artillery,
    ChooseVictim: lambda controls, _: air_orders.mark_targets(controls),
    FireFlak: lambda controls, _: unit_orders.flak(controls),
    Brace: unit_orders.brace,
    ShareSuppression: unit_orders.share_suppression,
}


def scene(view: View[Battle]) -> Scene:
    battle, question = view.state, flow.decision(view.state)
    turn = f"Turn {battle.turn} of {battle.setting.scenario.turns}" if battle.turn else "Set-up"
    acting = question.side if isinstance(question, Deploy) else battle.side
    drawn = Scene(turn, acting, tuple(PHASES.values()), PHASES[battle.phase], list(pieces.pieces(battle)))
    drawn.scores, drawn.trays = scores(battle), trays(battle)
    drawn.ground = list(memo_by_identity(pieces.wrecks, battle, battle.setting, battle.wrecks))
    drawn.ground += [Shape("smoke", circle(screen.at, battle.values.smoke.radius * INCH)) for screen in battle.smoke]
    drawn.ground += _reserve_labels(battle)
    drawn.effects = list(effects(battle, view.events))
    if view.seat and view.asked and question:
        hints = ((hint.when, hint.text) for hint in battle.setting.scenario.hints if hint.side in (None, view.seat))
        _CONTROLS[type(question)](Controls.of(view, drawn, hints), question)
        fold(drawn)
        drawn.panels = [] if question.drafting else [panels.standing_orders(battle, view.seat)]
    return drawn


def _reserve_labels(battle: Battle) -> Iterator[Shape]:
    for side in dict.fromkeys(unit.side for unit in battle.reserves.values()):
        yield Shape("ap-reserves aside", text="Reserves", at=pieces.reserve_place(battle, side, -1.2))
