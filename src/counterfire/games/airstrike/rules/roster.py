"""What each unit could do in this movement phase. After an order, only the units that it touched are asked again."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.rules import errands, planes, routes, squads
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.reach import NIMBLE
from counterfire.games.airstrike.state import MOVEMENT, OFF_MAP, Battle, Unit
from counterfire.space.hexes import Hex

_NO_OTHERS: tuple[list[str], list[str]] = [], []


def why_not_move(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.plane:
        return planes.why_not_fly(battle, unit)
    if refusal := routes.why_immobile(battle, unit):
        return refusal
    if routes.empty_neighbour(battle, unit) or ChooseDestination((unit.id,)).choices(battle, unit.side):
        return None
    return Refusal(f"{unit.name} has nowhere to go.", "O-38")


def current_roster(battle: Battle, side: str) -> "Roster":
    roster, occasion = battle.roster, (side, battle.player_turn, battle.phase, battle.map, battle.crowds)
    if roster is None or roster.occasion != occasion:
        roster = battle.roster = Roster(side, occasion, routes.elbow_room(battle))
        roster.call(battle)
    elif battle.changed:
        roster.catch_up(battle)
    battle.changed.clear()
    return roster


class Roster:
    __slots__ = (
        "elbow_room",
        "in_order",
        "moves",
        "must_fly",
        "occasion",
        "other_choices",
        "others",
        "side",
        "ways_out",
    )

    def __init__(self, side: str, occasion: object, elbow_room: frozenset[Hex]) -> None:
        self.side, self.occasion, self.elbow_room = side, occasion, elbow_room
        self.moves: dict[str, str] = {}
        """For each unit that can move, the choice that moves it."""
        self.in_order = True
        """No unit has joined `moves` out of its turn."""
        self.must_fly: set[str] = set()
        self.ways_out: dict[str, Hex] = {}
        """For a unit that others could hem in, an empty hex that shows that they have not, or else OFF_MAP."""
        self.others: dict[str, tuple[list[str], list[str]]] = {}
        """The regroupings and the errands of each unit that has had any."""
        self.other_choices: list[str] | None = None
        """The same as one list, until they change."""

    def copy(self) -> "Roster":
        twin = Roster(self.side, self.occasion, self.elbow_room)
        twin.moves, twin.must_fly, twin.ways_out = self.moves.copy(), self.must_fly.copy(), self.ways_out.copy()
        twin.others, twin.other_choices = self.others.copy(), self.other_choices
        return twin

    def choices(self) -> list[str]:
        if self.other_choices is None:
            regroupings, chores = [], []
            for its_regroupings, its_chores in self.others.values():
                regroupings += its_regroupings
                chores += its_chores
            self.other_choices = regroupings + chores
        choices = [*self.moves.values(), *self.other_choices]
        if not self.must_fly:
            choices.append("end")
        return choices

    def call(self, battle: Battle) -> None:
        for unit in battle.force(self.side):
            self._ask(battle, unit)
        self.in_order = True

    def catch_up(self, battle: Battle) -> None:
        """A unit's choices depend on itself, on its way out, and on what else is in its hex."""
        units, stacks, listed = battle.units, battle.stacks, len(self.others)
        for name, was_in in battle.changed.items():
            self.ways_out.pop(name, None)
            self.must_fly.discard(name)
            if (unit := units.get(name)) and unit.side == self.side:
                self._ask(battle, unit)
            else:
                self._strike_off(name)
            now_in = unit.hex if unit else OFF_MAP
            if was_in != now_in and was_in in stacks:
                self._ask_company(battle, was_in)
            if unit and now_in in stacks and (unit.load or stacks[now_in] != (name,)):
                self._ask_company(battle, now_in)
        for name, way_out in self.ways_out.items():
            if not way_out or way_out in stacks:
                self._ask(battle, units[name])
        if len(self.others) > listed:
            self.others = dict.fromkeys(filter(self.others.__contains__, units), _NO_OTHERS) | self.others
        if not self.in_order:
            self._put_in_order(battle)

    def _put_in_order(self, battle: Battle) -> None:
        self.moves, self.in_order = {name: self.moves[name] for name in battle.units if name in self.moves}, True

    def _strike_off(self, name: str) -> None:
        self.moves.pop(name, None)
        if name in self.others:
            self.others[name], self.other_choices = _NO_OTHERS, None

    def _ask_company(self, battle: Battle, hex_: Hex) -> None:
        for name in battle.stacks[hex_]:
            unit = battle.units[name]
            if unit.side == self.side and name not in battle.changed:
                self._ask_what_else(battle, unit)
            for passenger in unit.load:
                if battle.units[passenger].side == self.side:
                    self._ask_what_else(battle, battle.units[passenger])

    def _ask(self, battle: Battle, unit: Unit) -> None:
        name, type_ = unit.id, unit.type
        # Sifting out the plain cases first spares wording a refusal for each.
        if unit.moved or not (unit.plane or (type_.move and (battle.phase == MOVEMENT or len(type_.move) > 1))):
            can_move = False
        elif unit.plane:
            if can_move := not planes.why_not_fly(battle, unit):
                self.must_fly.add(name)
        elif routes.why_immobile(battle, unit):
            can_move = False
        else:
            free = unit.hex in self.elbow_room and type_.mode in NIMBLE and not (unit.spent or unit.ogre)
            can_move = free or self._has_way_out(battle, unit)
        if can_move:
            self.in_order &= name in self.moves
            self.moves[name] = "move " + name
        elif name in self.moves:
            del self.moves[name]
        if type_.infantry or name in self.others or not errands.idle(battle, unit):
            self._ask_what_else(battle, unit)

    def _has_way_out(self, battle: Battle, unit: Unit) -> bool:
        way_out = self.ways_out[unit.id] = routes.empty_neighbour(battle, unit) or OFF_MAP
        return bool(way_out) or not why_not_move(battle, unit)

    def _ask_what_else(self, battle: Battle, unit: Unit) -> None:
        chores = [] if errands.idle(battle, unit) else errands.choices(battle, unit)
        others = squads.regroupings(battle, unit) if unit.type.infantry else [], chores
        if others != self.others.get(unit.id, _NO_OTHERS):
            self.others[unit.id], self.other_choices = others, None
