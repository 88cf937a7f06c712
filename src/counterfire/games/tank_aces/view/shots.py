"""The controls for shooting."""

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.open_table.drawing import circle, path
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.gamebase.wording import and_more
from counterfire.games.tank_aces.rules import guns
from counterfire.games.tank_aces.rules.aiming import Aiming
from counterfire.games.tank_aces.rules.bombardment import Bombardment
from counterfire.games.tank_aces.rules.questions import GO, Menu, Options
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.games.tank_aces.view.controls import unlisted_button
from counterfire.games.tank_aces.view.prospects import Shot, shots_of
from counterfire.space import plane


def shooters(controls: Controls[Battle], options: Options) -> None:
    """One team is in hand, with its platoon. Its chances are on its targets, and a click on one fires at once."""
    battle, scene = controls.state, controls.scene
    controls.hint("shoot")
    ready = [battle.teams[option.team] for choice, option in options.items() if choice.startswith("fire ")]
    for team in ready:
        scene.fit(team.id, "ready", offer=Offer((f"fire {team.id}",)))
    if not ready:
        return
    team, shots = _in_hand(battle, ready)
    for enemy in battle.enemies(team.unit.side):
        scene.fit(enemy.id, offer=Offer((f"fire {team.id}", f"at {enemy.id}")))
    for shot in shots:
        scene.fit(shot.target.id, "target", offer=_firing(battle, shot), figures=shot.figure)
        scene.under.append(Shape("ta-aim", path((team.at, shot.target.at))))
    best = max(shots, key=lambda shot: (shot.kills, shot.harms))
    for name in best.order.teams:
        scene.fit(name, "ta-in-hand")
    scene.fit(team.id, "next")
    who = and_more(team.name, len(best.order.teams))
    firing, aiming = _firing(battle, best), Offer((f"fire {team.id}", f"at {best.target.id}"))
    scene.buttons.append(Button(f"Fire at {best.target.name}", firing, f"{who}: {best.figure} to kill", primary=True))
    scene.buttons.append(Button("Aim first", aiming))


def _in_hand(battle: Battle, ready: list[Team]) -> tuple[Team, list[Shot]]:
    """The ace shoots first, as his kills earn rings. A team that could do no harm is left until last."""
    harmless = []
    for team in sorted(ready, key=lambda team: not team.ace):
        shots = list(shots_of(battle, team, together=battle.setting.platoons))
        if any(shot.harms for shot in shots):
            return team, shots
        harmless.append((team, shots))
    return harmless[0]


def _firing(battle: Battle, shot: Shot) -> Offer:
    first, *others = shot.order.teams
    trail = "".join(path((battle.teams[name].at, shot.target.at)) for name in shot.order.teams)
    return Offer((f"fire {first}", f"at {shot.target.id}", *(["all"] if others else []), GO), trail=trail)


def _targets(controls: Controls[Battle], order: Aiming) -> None:
    battle, team = controls.state, controls.state.teams[order.teams[0]]
    figures = {shot.target.id: shot.figure for shot in shots_of(battle, team)} if isinstance(order, Volley) else None
    for enemy in battle.enemies(team.unit.side):
        choice = f"at {enemy.id}"
        if enemy.id == order.target:
            controls.scene.fit(enemy.id, "target aimed", offer=Offer((GO,)))
        elif order.allows(battle, choice) if figures is None else enemy.id in figures:
            offer = Offer((choice,), trail=path((team.at, enemy.at)))
            controls.scene.fit(enemy.id, "target", offer=offer, figures=figures[enemy.id] if figures else "")
        else:
            controls.scene.fit(enemy.id, offer=Offer((choice,)))


def _aim(controls: Controls[Battle], order: Aiming, verb: str) -> None:
    battle = controls.state
    if controls.can_restart and isinstance(menu := battle.steps[-2], Menu):
        for choice, option in menu.options(battle).items():
            if choice.startswith(verb) and option.team not in order.teams and menu.allows(battle, choice):
                controls.scene.fit(option.team, offer=Offer((choice,), restart=True))
    for name in order.teams:
        controls.scene.fit(name, "selected")
    _targets(controls, order)
    if order.target:
        target = battle.teams[order.target]
        controls.scene.under += [Shape("line-of-fire", path((battle.teams[own].at, target.at))) for own in order.teams]
        controls.button("Fire smoke" if order.smoking else "Fire", GO, primary=True)
        controls.button("Load smoke", "smoke", "blinds, but does no harm")
    controls.button("Add everyone", "all", "who is near and can fire")
    controls.hint("volley")


def volley(controls: Controls[Battle], order: Volley) -> None:
    _aim(controls, order, "fire ")
    if not order.target:
        return
    battle = controls.state
    team, target = battle.teams[order.teams[0]], battle.teams[order.target]
    for helper in order.helpers(battle):
        controls.scene.fit(helper, "ready", offer=Offer((f"add {helper}",)))
    model = target.unit.type.code or target.unit.type.name
    controls.button(f"Pick out the {model}", "pick", f"on {battle.score('pick-out')}+ for each hit")
    kind = team.unit.type
    if "stabiliser" in kind.rules and guns.has_moved(battle, team) and kind.gun and kind.gun.rof > 1:
        used = any(note.rule == "F-39" for gun in order.guns(battle) for note in gun.notes)
        unlisted_button(
            controls,
            "Without the Stabiliser" if used else "Use the Stabiliser",
            f"stabiliser {'off' if used else 'on'}",
            folded=True,
        )
    if not order.turning and team.tank and plane.angle_between(team.facing, plane.bearing(team.at, target.at)) > 10:
        controls.scene.buttons.append(Button("Face it, and fire", Offer(("turn", GO)), "not counted as moving"))


def bombardment(controls: Controls[Battle], order: Bombardment) -> None:
    _aim(controls, order, "bombard ")
    if order.smoking:
        screen = order.screen(controls.state)
        controls.scene.under.append(Shape("range", circle(screen.at, screen.radius)))
    elif order.target:
        controls.scene.under.append(Shape("ta-danger", path(order.area(controls.state).corners, True)))
