"""Force files in the force builder (TA-C18, TA-C19, F-94)."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from counterfire.engine import BadInput, Json, Refusal
from counterfire.engine.errors import unknown
from counterfire.files.overrides import without_values
from counterfire.files.schema import validate
from counterfire.gamebase.force_builder import Bought, CompanyOffer, Fielded, ForceBuilder, ForceList, Form, number
from counterfire.gamebase.printing.pages import Printout
from counterfire.gamebase.title import Title
from counterfire.gamebase.wording import sentence
from counterfire.games.tank_aces import buying, house_limit
from counterfire.games.tank_aces.buying import Quote
from counterfire.games.tank_aces.printing.forces import force_printout
from counterfire.games.tank_aces.scenario import MOST_PLATOONS, ForceFile, PlatoonEntry, ScenarioFile
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.view import ordering

_FIRST_TURN_POINTS = 500
_NO_SUPPORT = f"A battle of {_FIRST_TURN_POINTS} points allows no Support platoons."
_NO_TROOPS = "Your infantry and guns will stay off the table."


class _Unfinished(ForceFile):
    platoons: tuple[PlatoonEntry, ...] = Field((), max_length=MOST_PLATOONS)


class TankAcesForces(ForceBuilder):
    values: Values
    limits = (700, 500, 600, *range(800, 1501, 100))
    vehicles = "vehicles"

    def companies(self) -> dict[str, CompanyOffer]:
        offers = {}
        for id_, company in self.values.companies.items():
            tanks = [tank for tank in company.house_list("combat") if tank in self.values.vehicles]
            pictures = dict.fromkeys(ordering.symbol(self.values, id_, self.values.vehicles[tank]) for tank in tanks)
            offers[id_] = CompanyOffer(company.name, tuple(pictures)[:3], next(iter([*tanks, *self.values.vehicles])))
        return offers

    def listed(self, force: Json) -> ForceList:
        read = self._read(force)
        quotes = self._quotes(read)
        limit = read.limit or self.limit_for(sum(quote.points for quote in quotes))
        bought = tuple(self._bought(read, index, quote) for index, quote in enumerate(quotes))
        taken, no_support = [quote.box for quote in quotes if quote.box], _NO_SUPPORT * (limit <= _FIRST_TURN_POINTS)
        slots = tuple(ordering.slots(self.values, read.company, taken, no_support))
        faults = tuple(self._faults(read, quotes, bought, limit))
        return ForceList(self.values.companies[read.company].name, limit, bought, slots, faults, ordering.PRICES)

    def changed(self, force: Json, form: Form) -> Json:
        read = self._read(force)
        platoons = list(read.platoons)

        def index(name: str) -> int:
            return number(form, name, "The platoon", 0, len(platoons) - 1)

        if form.get("remove"):
            del platoons[index("remove")]
        elif form.get("mount"):
            mount = index("mount")
            tanks = tuple(sorted(platoons[mount].tanks, key=lambda own: own != form.get("tank")))
            platoons = [own.model_copy(update={"ace": False}) for own in platoons]
            platoons[mount] = platoons[mount].model_copy(update={"ace": True, "tanks": tanks})
        else:
            place = index("replace") if form.get("replace") else len(platoons)
            has_ace = any(own.ace for own in platoons[place : place + 1])
            others = read.model_copy(update={"platoons": (*platoons[:place], *platoons[place + 1 :])})
            platoons[place : place + 1] = [self._new(others, form).model_copy(update={"ace": has_ace})]
        return read.model_copy(update={"platoons": _with_an_ace(platoons)}).as_json()

    def fielded(self, force: Json, file: str, scenario: Json) -> Fielded:
        read = self._read(force)
        battle = validate(ScenarioFile, without_values(scenario))
        side = "axis" if self.values.companies[read.company].nation == "german" else "allies"
        index, player = max(enumerate(battle.players), key=lambda seat: seat[1].side == side)
        limit = min(filter(None, (battle.points, player.points)), default=None)
        if limit and sum(quote.points for quote in self._quotes(read)) > limit:
            raise BadInput(f"It is for forces of up to {limit} points.")
        if battle.points and battle.campaign_turn == 1 and any(own.role == "support" for own in read.platoons):
            raise BadInput("It allows no Support platoons.")
        # A handicap would resize the force, which is to be played as it was built.
        players = list(scenario["players"])
        players[index] = {key: value for key, value in players[index].items() if key != "points"} | {"forces": [file]}
        note = _NO_TROOPS if battle.campaign_turn < 3 and any(own.troops for own in read.platoons) else ""
        if (most := battle.most_armour) and house_limit.is_broken(most, read):
            note = f"{note} {house_limit.in_words(most)}. You can switch this off.".strip()
        return Fielded(player.id, scenario | {"players": players}, limit, note, ("house_limit",))

    def printout(self, title: Title[Any], force: Json) -> Printout:
        return force_printout(title, validate(ForceFile, force), self.values)

    def _read(self, force: Json) -> ForceFile:
        read = validate(_Unfinished, force)
        if read.company not in self.values.companies:
            raise BadInput(unknown("company", read.company, self.values.companies))
        return read

    def _quotes(self, force: ForceFile) -> list[Quote]:
        return buying.quotes(self.values, force.company, force.platoons, force.diagram_only)

    def _new(self, force: ForceFile, form: Form) -> PlatoonEntry:
        if len(force.platoons) >= MOST_PLATOONS:
            raise BadInput(f"A force has at most {MOST_PLATOONS} platoons.")
        bought = ordering.purchase(self.values, force.company, form)
        taken = [quote.box for quote in self._quotes(force) if quote.box]
        for fault in buying.quote(self.values, force.company, bought, taken, bool(form.get("platoon"))).faults:
            raise BadInput(sentence(fault))
        return PlatoonEntry(**dict(bought))

    def _bought(self, force: ForceFile, index: int, quote: Quote) -> Bought:
        values, entry = self.values, force.platoons[index]
        bought = buying.as_fielded(values.companies[force.company], entry)
        platoon = ordering.platoon_in(values, quote.box, bought)
        plan = values.platoons.get(platoon) or values.support.get(bought.troops or "")
        pictures = ordering.symbols(values, force.company, bought)
        rating = bought.rating or (buying.usual_rating(values, bought.units[0]) if pictures else None)
        return Bought(
            plan.name if plan else "House platoon",
            quote.points,
            ordering.described(values, bought.role, rating, (*bought.tanks, *bought.options)),
            pictures,
            quote.house_price,
            ordering.ace_mark(values, bought.tanks) * entry.ace,
            actions=ordering.mount_actions(values, index, bought.tanks, entry.ace) if entry.can_carry_ace else (),
            form=ordering.form_of(values, platoon, bought) if pictures else {},
        )

    def _faults(
        self, force: ForceFile, quotes: list[Quote], bought: tuple[Bought, ...], limit: int
    ) -> Iterator[Refusal]:
        for each, quote in zip(bought, quotes, strict=True):
            yield from (Refusal(f"{each.name}: {fault}.", "F-94") for fault in quote.faults)
        if (over := sum(each.points for each in bought) - limit) > 0:
            yield Refusal(f"That is {over} over the limit of {limit} points.", "TA-C18")
        if limit <= _FIRST_TURN_POINTS and any(own.role == "support" for own in force.platoons):
            yield Refusal(_NO_SUPPORT, "TA-C18")
        if not any(own.ace and own.can_carry_ace for own in force.platoons):
            yield Refusal("The ace needs a tank of an HQ or Combat platoon.", "TA-C19")


def _with_an_ace(platoons: list[PlatoonEntry]) -> tuple[PlatoonEntry, ...]:
    """He stays where he is if he may, and otherwise joins the first platoon that can take him."""
    able = [index for index, own in enumerate(platoons) if own.can_carry_ace]
    mount = max(able, key=lambda index: platoons[index].ace, default=None)
    return tuple(own.model_copy(update={"ace": index == mount}) for index, own in enumerate(platoons))
