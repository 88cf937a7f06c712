"""Events in words."""

from counterfire.engine import Event, Line, Note
from counterfire.gamebase.open_table.places import stride
from counterfire.gamebase.wording import capital, compass, counted
from counterfire.games.air_power import chains
from counterfire.games.air_power.dice import Pool, in_words
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.wild_dice import SOURCES
from counterfire.games.air_power.state import AIRCRAFT, Battle

MATTERS = {
    "units": "Opportunity fire",
    "hidden": "Ambushes",
    "flak": "Flak",
    "reaction": "Spend a Wild Die when hit",
    "pulse": "End a pulse when its dice run out",
}
_STANCES = {"ask": "ask me", "auto": "at will", "hold": "hold"}
_ORDERS = {
    "move": "Move and Fire",
    "unsuppress": "Remove Suppression",
    "rally": "Rally",
    "disengage": "Disengage",
    "commit": "Commit Reserves",
}
_SENTENCES = {
    "turn": "Turn {turn}",
    "place": "{unit} sets up {at}.",
    "hide": "{unit} hides {at}. Only you know this.",
    "ready": "The {side} side is ready.",
    "standing": "Standing order: {matter}: {stance}.",
    "command": "{side} Command Dice.{ones}",
    "failure": "{side} Command Failure: more 1s than 6s. The enemy gets {wild}, "
    "and no {side} reserves or artillery come this turn.",
    "both-fail": "Both sides have a Command Failure, so the turn ends at once.",
    "sits-out": "The {side} side defends, so it rolls no Command Dice in the first turn.",
    "grounded": "The {side} side has air superiority, but a defender gets no aircraft in the first turn.",
    "wait": "The {side} side saves its pulse for later.",
    "tie": "The dice are tied, so both sides roll again.",
    "first": "The {side} side takes the first pulse.",
    "air-power": "{side} Air Power Dice: {successes}.",
    "empty-sky": "The Air Power Dice are level, so no aircraft come this turn.",
    "missions": "{side} air superiority: {count} aircraft.{aborted}",
    "chain": "{side} pulse: {chain}.",
    "special": "{side} pulse, for a Special Air Mission.",
    "staff": "{side} pulse, with only Staff Orders and Wild Dice left.",
    "unspent": "The {side} side ends its pulse, and gives up {cost} that it did not spend.",
    "passed-over": "The {side} side has no dice left for a pulse, so it is passed over.",
    "spend": "The {side} side spends a {what}{spare}.",
    "restock": "The {side} side saves up {stock}{paid}.{held}",
    "order": "{order}, for {cost}: {units}.{held}",
    "move-roll": 'The group may move {inches}".',
    "move": "{unit} moves {stride} and stops {end}.",
    "face": "{unit} turns to face {angle}.",
    "halted": "{unit} stops where it was suppressed.",
    "fall-back": "{unit} is Forced Back {stride}: a set distance plus any dice, as far as there is room.",
    "fire": "{unit} fires at {target} with {pool}: {hits}.",
    "astray": "{unit} rolls {pool} against {target}, but with more 1s than 6s no hit counts.",
    "react": "{target} reacts with {pool}: {successes}.",
    "unharmed": "{unit} is unharmed.",
    "disrupted": "{unit} takes {count} Disruption.",
    "suppressed": "{unit} is suppressed.",
    "interdicted": "{unit} is pinned down, with {suppressions}.",
    "dispersed": "{unit} is Dispersed.",
    "assault": "Close Assault on {target}{price}: {units}.{held}",
    "charge": '{unit} may charge {inches}".',
    "falls-short": "The charge falls short: {units}.",
    "fight": "{unit} fights with {pool}: {successes}.",
    "fight-on": "The round is drawn, so they fight again.",
    "stand-off": "Neither side has any dice to fight with.",
    "wins-fight": "{unit} beats {target}.",
    "capture": "The {side} side holds {target} as the pulse ends, and so captures it. "
    "Its morale rises by {gained}{total}.",
    "morale": "{side} morale falls by {lost}, to {left}, for {loss}.",
    "heartened": "{side} morale rises by {gained}{total}, as the enemy had no more to lose.",
    "morale-check": "The {side} side checks its army's morale.",
    "steady": "The {side} side keeps its {left} Command Dice.",
    "shaken": "The {side} side is down to {left} Command Dice.",
    "roll": "{side} roll: {successes}.",
    "against": "The score to beat is {successes}.",
    "rallied": "{unit} removes 1 Disruption.",
    "no-rally": "The rally fails.",
    "come-out": "{unit} is revealed {at}.",
    "reveal": "{unit} is revealed: {units}.",
    "dummy": "{unit} was a dummy.",
    "spot": "{unit} searches {target} instead of firing.",
    "nothing-there": "Nothing is hidden there.",
    "nothing-seen": "The search fails, so anything that is hidden there stays hidden.",
    "call": "The {side} side calls artillery on {target}.",
    "call-smoke": "The {side} side calls for smoke.",
    "smoke": "Smoke falls {at}, and will last to the end of turn {turn}.",
    "smoke-clears": "The {side} smoke clears.",
    "no-answer": "The battery does not answer.",
    "sortie": "One {side} aircraft dives on {target}.",
    "recon": "One {side} aircraft searches {at}.",
    "abort": "A {side} aircraft has no target in view, and turns for home.",
    "search": "The aircraft searches: {successes}.",
    "resist": "{unit} lies low: {successes}.",
    "flies-on": "The aircraft is hit, but flies on with {attack_dice}.",
    "driven-off": "The aircraft is driven off.",
    "downed": "The aircraft is shot down.{weakened}",
    "friendly-fire": "Friendly fire! More 1s than 6s: the pilot picks out a {side} unit.",
    "holds-fire": "The attack is called off. No friend is near enough to be hit by mistake.",
    "leave": "The aircraft leaves the table.",
}
_DEEDS = {
    "move": "move",
    "fire": "attack",
    "assault": "assault",
    "spot": "spotting attempt",
    "sortie": "air attack",
    "recon": "reconnaissance flight",
    "call": "artillery call",
    "call-smoke": "artillery call",
}
_ORDER_DEEDS = {"rally": "rally attempt"}
_UPSHOTS = {
    "dispersed": "{unit} Dispersed",
    "disrupted": "{unit} took {count} Disruption",
    "suppressed": "{unit} suppressed",
    "fall-back": "{unit} Forced Back",
    "sortie": "{side} aircraft dived on {target}",
    "downed": "{side} aircraft shot down",
    "driven-off": "{side} aircraft driven off",
    "holds-fire": "{side} air attack called off",
    "friendly-fire": "{side} aircraft attacked its own side",
    "capture": "{target} captured",
    "both-fail": "A turn was lost, as both sides had a Command Failure",
    "unharmed": "{unit} was unharmed",
    "come-out": "{unit} revealed",
    "reveal": "{unit} revealed",
    "dummy": "{unit} was a dummy",
    "interdicted": "{unit} suppressed",
    "rallied": "{unit} rallied",
    "no-rally": "The rally failed",
    "nothing-there": "The search showed that nothing is there",
    "nothing-seen": "The search failed",
    "no-answer": "The battery did not answer",
    "empty-sky": "No aircraft come this turn",
    "grounded": "No aircraft come this turn",
    "missions": "{side} air superiority, with {count} aircraft",
    "morale": "{side} morale down to {left}",
    "restock": "The {side} side saved dice for later orders",
}
_WILD_DIE_SPENT = Note("A unit that is hit spends one by itself, unless its side's standing order is changed", "C-15")
_PAID_WITH = {"wild": "a Wild Die", "six": "a 6"}


def name(battle: Battle, piece: str) -> str:
    if feature := battle.ground.features.get(piece):
        return feature.called
    if unit := battle.roster.get(piece):
        return unit.name
    return f"the {piece}" if piece in (AIRCRAFT, "artillery") else piece.replace("-", " ").title()


def chain_in_words(orders: int, aircraft: int) -> str:
    return " and ".join([counted(orders, "order")] * bool(orders) + [f"{aircraft} aircraft"] * bool(aircraft))


def stance_in_words(matter: str, stance: str) -> str:
    return "automatically" if (matter, stance) == ("pulse", "auto") else _STANCES[stance]


def price(paid: str) -> str:
    """What a restock is paid with."""
    return _PAID_WITH.get(paid) or in_words(int(paid))


def words(battle: Battle, event: Event) -> dict[str, object]:
    """An event's facts, ready to be put into a sentence."""
    return event.facts | _names(battle, event) | _scores(event) | _accounts(event)


def describe(battle: Battle, event: Event) -> Line:
    kind, facts = event.kind, event.facts
    said = words(battle, event)
    text = _SENTENCES["astray" if facts.get("astray") else kind].format_map(said)
    notes = fire.notes(tuple(facts.get("modifiers", ())))
    if kind == "missions":
        notes = tuple(Note(f"The {face} {chains.arrival(face)}", "C-44") for face in event.dice)
    elif kind == "morale" and event.dice:
        notes = (Note("A lost unit costs half a die's roll, rounded up", "C-30"),)
    # An aircraft's or a battery's attack is counted when it is called.
    deed = "" if kind == "fire" and facts["unit"] not in battle.roster else _DEEDS.get(kind, "")
    deed = "flak attack" if kind == "fire" and facts["target"] == AIRCRAFT else deed
    deed, upshot = _ORDER_DEEDS.get(facts.get("order", ""), deed), _UPSHOTS.get(kind, "").format_map(said)
    if kind == "spend" and facts["what"] == SOURCES["wild"]:
        upshot, notes = f"{said['side']} Wild Die spent", (_WILD_DIE_SPENT,)
    elif facts.get("order") == "unsuppress":
        upshot = f"{said['units']} shook off a suppression"
    seat, headline = _seat(battle, event), kind in ("dispersed", "downed", "capture", "both-fail")
    return Line(capital(text), event.rule, event.dice, notes, seat, kind == "turn", deed, upshot, headline)


def _seat(battle: Battle, event: Event) -> str:
    facts = event.facts
    if event.kind == "against":
        return battle.setting.enemy(facts["side"])
    piece = battle.roster.get(facts.get("unit", "")) or battle.blinds.get(facts.get("unit", ""))
    return str(facts.get("side", piece.side if piece else ""))


def _names(battle: Battle, event: Event) -> dict[str, str]:
    facts = event.facts
    words: dict[str, str] = {key: name(battle, facts[key]) for key in ("unit", "target") if key in facts}
    if "matter" in facts:
        words |= {"matter": MATTERS[facts["matter"]], "stance": stance_in_words(facts["matter"], facts["stance"])}
    if "side" in facts:
        words["side"] = battle.setting.sides[facts["side"]].name
    if "units" in facts:
        words["units"] = ", ".join(name(battle, unit) for unit in facts["units"])
    if "at" in facts:
        words["at"] = battle.ground.where(tuple(facts["at"]))
    if "path" in facts:
        words |= {"stride": stride(facts["path"]), "end": battle.ground.where(tuple(facts["path"][-1]))}
    if "angle" in facts:
        words["angle"] = compass(facts["angle"])
    if "order" in facts:
        words["order"] = {2: "Double move", 3: "Triple move"}.get(facts["cost"], _ORDERS[facts["order"]])
    return words


def _scores(event: Event) -> dict[str, str]:
    """What the dice did."""
    facts, ones = event.facts, event.dice.count(1)
    words = {
        "ones": f" {'The 1 is' if ones == 1 else 'The 1s are'} set aside." * bool(ones),
        "wild": counted(ones, "Wild Die", "Wild Dice"),
        "aborted": f" {ones} of them {'aborts' if ones == 1 else 'abort'}, on a 1." * bool(ones),
    }
    if "pool" in facts:
        pool = Pool(*facts["pool"])
        words |= {"pool": str(pool), "needs": pool.target_number}
    if (count := facts.get("successes")) is not None:
        words |= {"successes": counted(count, "success", "successes"), "hits": counted(count, "hit")}
    if "count" in facts:
        words["suppressions"] = counted(facts["count"], "more suppression")
        words["stock"] = counted(facts["count"], "Staff Order")
    return words


def _accounts(event: Event) -> dict[str, str]:
    """What was spent, and what is left. Events of revision 1 lack some of these facts, and so say less."""
    facts = event.facts
    left, held, cost, aircraft = facts.get("left"), facts.get("held"), facts.get("cost"), facts.get("aircraft")
    dice = len(event.dice)
    return {
        "chain": in_words(dice) if aircraft is None else chain_in_words(dice - aircraft, aircraft),
        "cost": in_words(cost or 0),
        "price": f", for {in_words(cost)}" if cost else "",
        "paid": f", for {price(facts['paid'])}" if "paid" in facts else "",
        "held": "" if held is None else f" {in_words(held) if held else 'No die'} left in hand.",
        "spare": "" if left is None else f", and has {left or 'none'} left",
        "total": "" if left is None else f", to {left}",
        "attack_dice": in_words(left or 0),
        "loss": "the lost unit" if event.dice else "losing the objective",
        "weakened": " Its side loses an Air Power Die for good." * facts.get("weakened", False),
    }
