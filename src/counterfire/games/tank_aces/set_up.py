"""From a scenario's content and options to its opening position."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from counterfire.engine import BadInput, Json, Secret
from counterfire.engine.errors import unknown
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema, validate
from counterfire.gamebase.title import Option, OptionValue, names_in
from counterfire.games.tank_aces import forces, house_limit
from counterfire.games.tank_aces.generator import generate
from counterfire.games.tank_aces.ground import Ground, survey
from counterfire.games.tank_aces.layouts import layouts
from counterfire.games.tank_aces.plan import TABLE_DEPTH, Plan, plan_of
from counterfire.games.tank_aces.plan_checks import check_plan
from counterfire.games.tank_aces.rules import command, destroyers
from counterfire.games.tank_aces.rules.abilities import ability_called
from counterfire.games.tank_aces.rules.missions.posts import table_length
from counterfire.games.tank_aces.scenario import (
    FINALE,
    GENERATED,
    Content,
    ForceFile,
    PlayerEntry,
    ScenarioFile,
    TableFile,
)
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, SIDES, Player, Setting, Unit
from counterfire.games.tank_aces.sizing import sized_to
from counterfire.games.tank_aces.state import ACE, AWAY, EDGES, LEADER, PREPARING, SCREENED, WAITING, Battle, Hand, Team
from counterfire.games.tank_aces.values import Values, standard_values
from counterfire.space.plane import INCH

_ADVISED_POINTS, _AGREED_POINTS = 900, range(500, 1501, 100)
_USUAL_LIMITS = (6, 8, 10, 12, 16, 20)
_LIGHTS = ("day", "dawn", "fog", "night")


def content(scenario: Json, parts: Parts) -> Json:
    read = validate(ScenarioFile, scenario)
    named = dict.fromkeys(name for player in read.players for name in player.forces)
    return {
        "scenario": read.as_json(),
        "tables": {name: parts.read("table", name, TableFile).as_json() for name in read.tables if name != GENERATED},
        "forces": {name: parts.read("force", name, ForceFile).as_json() for name in named},
    }


def parts_in_play(battle: Battle, data: Json, options: Mapping[str, OptionValue]) -> Json:
    setting = battle.setting
    fielded = _fielded(validate(Content, data), setting.values, setting.players, options)
    return {"map": setting.ground.table.in_full(), "forces": {seat: force.in_full() for seat, force in fielded.items()}}


def check_part(part: Schema, values: Values) -> None:
    problems = Problems()
    if isinstance(part, TableFile):
        survey(part, (0, 0, 0, 0), values, problems)
    elif isinstance(part, ForceFile):
        forces.check_force(part, values, problems, "", by_the_book=True)
    problems.refuse()


def options(content: Json) -> tuple[Option, ...]:
    scenario = validate(ScenarioFile, content.get("scenario"))
    armies, tables = names_in(content.get("forces")), names_in(content.get("tables"))
    found = [
        Option(f"{own.id}_force", f"Force for {own.name}", own.forces, "F-94", names=armies)
        for own in scenario.players[:2]
    ]
    found.append(Option("table", "Table", scenario.tables, "TA-B16", names=tables | {GENERATED: "A generated table"}))
    if GENERATED in scenario.tables:
        generated = ("table", GENERATED) if scenario.tables[1:] else None
        found.append(Option("table_seed", "Number of the generated table", tuple(range(1, 100)), "TA-B16", generated))
        found.append(Option("mud", "Mud on a generated table", (False, True), "TA-B16", generated))
    found.append(Option("light", "Light", tuple(dict.fromkeys((scenario.light, *_LIGHTS))), "TA-B17"))
    if scenario.most_armour and _has_heavy_tanks(content, scenario.most_armour):
        found.append(Option("house_limit", house_limit.LABEL, (True, False), "F-94"))
    if scenario.mission == FINALE:
        counts = tuple(range(2, len(scenario.players) + 1))
        found.append(Option("players", "Players", counts if scenario.points else counts[-1:], "TA-F1"))
        agreed = tuple(dict.fromkeys((scenario.points, *_AGREED_POINTS))) if scenario.points else ()
        found.append(Option("points", "Points for each player", agreed, "TA-F1"))
        found.append(Option("turn_limit", "Turns", (6, 4, 8, 10, 12), "TA-F1"))
    elif plan := plan_of(scenario.mission):
        edges = plan.tactical_edges
        found.append(Option("turn_limit", "Turns", _turn_limits(plan), "TA-B6"))
        found.append(Option("tactical_edges", "Tactical Edges", (edges, not edges), "TA-B8"))
    if scenario.mission != FINALE:
        found.append(Option("open_edges", "Tactical Edges are taken face up", (False, True), "TA-B9"))
        found.append(Option("standing_orders", "Edges are spent for you in the enemy's turn", (False, True), "TA-B10"))
    return tuple(option for option in found if option.values[1:])


def _has_heavy_tanks(content: Json, most_armour: int) -> bool:
    offered = content.get("forces")
    lists = offered.values() if isinstance(offered, dict) else ()
    return any(house_limit.is_broken(most_armour, validate(ForceFile, force)) for force in lists)


def _turn_limits(plan: Plan) -> tuple[int, ...]:
    """The mission's own, and then the usual ones in which all of its objectives come to count."""
    least = max((aim.from_turn for aim in plan.aims), default=1)
    return tuple(dict.fromkeys((plan.turn_limit, *(limit for limit in _USUAL_LIMITS if limit >= least))))


def link_options(content: Json) -> dict[str, OptionValue] | None:
    """The finale's sides deploy in secret."""
    finale = validate(ScenarioFile, content.get("scenario")).mission == FINALE
    return None if finale else {"open_edges": True, "standing_orders": True}


def make_setting(data: Json, chosen: Mapping[str, OptionValue]) -> Setting:
    content, problems = validate(Content, data), Problems()
    scenario, plan = content.scenario, plan_of(content.scenario.mission)
    values = content.values.model_copy(update={"vehicles": content.values.vehicles | scenario.vehicles})
    entries = scenario.players[: int(chosen.get("players", len(scenario.players)))]
    _check_values(values, problems)
    _check_players(scenario, entries, problems)
    problems.refuse()
    _check_forces(content, values, problems)
    ground = _ground(content, entries, chosen, problems)
    players = {entry.id: _player(entry, number, chosen, problems) for number, entry in enumerate(entries, 1)}
    problems.refuse()
    setting = Setting(
        scenario,
        values,
        ground,
        players,
        _units(content, values, players, chosen),
        {name: round(figure.value) for name, figure in values.figures.items()},
        {name: round(figure.value * INCH) for name, figure in values.figures.items()},
        str(chosen.get("light", scenario.light)),
        int(chosen.get("turn_limit", plan.turn_limit if plan else 0)),
        bool(chosen.get("tactical_edges", plan.tactical_edges if plan else scenario.mission != FINALE)),
        content.link,
        open_edges=bool(chosen.get("open_edges")),
        standing_orders=bool(chosen.get("standing_orders")),
        most_armour=scenario.most_armour if chosen.get("house_limit") else None,
        posts_stay_held=content.posts_stay_held,
        plan=plan,
        layouts=layouts(plan) if plan else (),
    )
    if setting.own_mission:
        check_plan(setting.stated, content, setting, problems)
        problems.refuse()
    return setting


def _fielded(
    content: Content, values: Values, players: Mapping[str, Player], chosen: Mapping[str, OptionValue]
) -> dict[str, ForceFile]:
    """Each seat's force, brought to the agreed points and within the house limit."""
    scenario, fielded = content.scenario, {}
    agreed = int(chosen["points"]) if chosen.get("points", scenario.points) != scenario.points else None
    for entry, player in zip(scenario.players, players.values(), strict=False):
        force, points = content.forces[player.force], agreed or entry.points
        force = sized_to(points, force, values, scenario.campaign_turn > 1) if points else force
        most = scenario.most_armour if chosen.get("house_limit") else None
        fielded[player.seat] = house_limit.within(most, force)
    return fielded


def _units(
    content: Content, values: Values, players: Mapping[str, Player], chosen: Mapping[str, OptionValue]
) -> dict[str, Unit]:
    scenario, fielded = content.scenario, _fielded(content, values, players, chosen)
    listed = (
        forces.list_teams(player, letter, fielded[player.seat], values, scenario.campaign_turn == 3)
        for player, letter in zip(players.values(), ascii_lowercase, strict=False)
    )
    return forces.numbered([unit for units in listed for unit in units])


def _check_values(values: Values, problems: Problems) -> None:
    for table, standard in standard_values():
        for name in standard.keys() - getattr(values, table).keys():
            problems.add(f"values.{table}.{name}", "is missing")
    for table, kinds in (("vehicles", values.vehicles), ("troops", values.troops)):
        for name, kind in kinds.items():
            if kind.mobility not in values.mobility:
                problems.add(f"{table}.{name}.mobility", unknown("mobility", kind.mobility, values.mobility))
            if (kind.kind == "tank") != (table == "vehicles"):
                problems.add(f"{table}.{name}.kind", "vehicles are tanks, and troops are infantry or guns")
    for name, platoon in values.support.items():
        for team in sorted(set(platoon.teams) - set(values.troops)):
            problems.add(f"values.support.{name}.teams", unknown("team", team, values.troops))


def _check_players(scenario: ScenarioFile, entries: tuple[PlayerEntry, ...], problems: Problems) -> None:
    sides, ids = [str(entry.side) for entry in entries], [entry.id for entry in scenario.players]
    if len(set(ids)) < len(ids) or any(name[1:].isdigit() for name in ids):
        problems.add("players", "each needs an id of its own, and none may look like a team's, such as a1")
    if not all(1 <= sides.count(side) <= (4 if scenario.mission == FINALE else 1) for side in SIDES):
        problems.add("players", "each side needs one player, or in the finale up to four (TA-F1)")
    if (scenario.mission == "scrapyard") == (scenario.campaign_turn == 3):
        place = "campaign_turn" if isinstance(scenario.mission, Plan) else "mission"
        problems.add(place, "Scrapyard is fought in campaign turns 1 and 2, and the others in turn 3 (TA-B6)")


def _check_forces(content: Content, values: Values, problems: Problems) -> None:
    scenario, limit = content.scenario, None if content.forces_agreed else content.scenario.points
    for name in dict.fromkeys(name for player in scenario.players for name in player.forces):
        before = len(problems.found)
        if not (force := content.forces.get(name)):
            problems.add(name, "is missing")
            continue
        # A ready-made force was bought at our prices, so correcting one of those does not put it out of use.
        book = standard_values() if limit and not name.lower().endswith(".toml") else values
        forces.check_force(force, book, problems, f"{name}: ", limit is not None)
        if limit and len(problems.found) == before:
            if (cost := forces.cost(force, book)) > limit:
                problems.add(name, f"costs {cost} points, and the limit is {limit} (TA-C18)")
            if scenario.campaign_turn == 1 and any(platoon.role == "support" for platoon in force.platoons):
                problems.add(name, "has a Support platoon, which campaign turn 1 does not allow (TA-C18)")


def inches_long(scenario: ScenarioFile, players: Sequence[PlayerEntry], points: int | None = None) -> int:
    """TA-B7 gives the size, but in the finale the table grows with the players and their points (TA-F2)."""
    if scenario.mission == FINALE:
        sides, points = [player.side for player in players], points or scenario.points or _ADVISED_POINTS
        return table_length(sides, points, scenario.spare_squares) // INCH
    if plan := plan_of(scenario.mission):
        return plan.table_length
    return 48 if scenario.campaign_turn == 1 else 72


def _ground(
    content: Content, entries: tuple[PlayerEntry, ...], chosen: Mapping[str, OptionValue], problems: Problems
) -> Ground:
    scenario = content.scenario
    points = chosen.get("points") or scenario.points or (content.link.points if content.link else None)
    long = inches_long(scenario, entries, int(points or 0))
    box, name = (0, 0, long * INCH, TABLE_DEPTH * INCH), str(chosen.get("table", scenario.tables[0]))
    grounds = {own: survey(table, box, content.values, problems, own) for own, table in content.tables.items()}
    if name in grounds:
        return grounds[name]
    return survey(
        generate(int(chosen.get("table_seed", 1)), long, TABLE_DEPTH, bool(chosen.get("mud"))),
        box,
        content.values,
        problems,
    )


def _player(entry: PlayerEntry, number: int, chosen: Mapping[str, OptionValue], problems: Problems) -> Player:
    held = []
    for name in entry.abilities:
        try:
            held.append(ability_called(name).rule)
        except BadInput as error:
            problems.add(f"players[{number}].abilities", str(error))
    force = str(chosen.get(f"{entry.id}_force", entry.forces[0]))
    return Player(entry.id, entry.name, entry.side, entry.ace, force, tuple(dict.fromkeys(held)))


def opening(setting: Setting) -> Battle:
    """The ace commands the company, so the HQ's own command tank is an ordinary one (TA-B5)."""
    axis_attack = setting.plan and setting.plan.attacking_side == "axis"
    battle = Battle(
        setting,
        played=0,
        step=PREPARING,
        attacker="axis" if axis_attack else "allies",
        first="allies",
        light=setting.light,
        markers=(),
        works=(),
        wrecks=(),
        kills=(),
        bag=Secret((), EDGES),
        pile=Secret((), ()),
        hands={seat: Hand(0, Secret(setting.who_sees_edges_of(seat), ())) for seat in setting.players},
        standing_orders={f"{seat} edges": "auto" for seat in setting.players if setting.standing_orders},
    )
    for unit in setting.units.values():
        team = Team(unit.id, unit, AWAY if unit.role == AMBUSH_PARTY else WAITING)
        battle.put(team.marked(ACE) if unit.starts_as_ace else team)
    battle.put(*(team.but(where=SCREENED) for team in destroyers.screened(battle.teams.values())))
    for place in (WAITING, SCREENED) if setting.platoons else ():
        others = [team for team in battle.teams.values() if team.where == place and not team.ace]
        battle.mark((teams[0].id for teams in command.platoons(battle, others)), LEADER)
    return battle
