"""What the panel beside the editor shows of a test, and of a search for a fair setting."""

from collections import Counter

from counterfire.engine import Json
from counterfire.gamebase.scene import Shape
from counterfire.lab import wording
from counterfire.lab.balancing import Balancing
from counterfire.lab.pictures import Canvas
from counterfire.lab.tally import Tally
from counterfire.lab.tryout import Tryout


def of_tryout(tryout: Tryout) -> Json:
    return {"played": tryout.played, "total": tryout.total, "done": tryout.done, "result": _result(tryout)}


def of_balancing(balancing: Balancing) -> Json:
    dial, setting, shown = balancing.dial, balancing.setting, balancing.confirming
    wins, decided, played = Counter[int](), Counter[int](), Counter[int]()
    for each in balancing.search.rounds:
        wins[each.setting] += each.wins
        decided[each.setting] += each.decided
        played[each.setting] += each.games
    drawn = {own: wording.too_drawn(1 - decided[own] / games) for own, games in played.items()}
    place = {setting: number / (len(dial.settings) - 1) for number, setting in enumerate(dial.settings)}
    search = {
        "first": _sides(balancing.tryout)[0].name,
        "ends": [dial.says(dial.settings[0]), dial.says(dial.settings[-1])],
        "tried": [
            {"place": place[own], "share": wins[own] / games, "games": games, "drawn": drawn[own]}
            for own, games in (+decided).items()
        ],
        "place": place[setting],
        "was": dial.says(dial.now),
        "setting": dial.says(setting),
        "confirming": balancing.confirming,
    }
    progress = {"played": balancing.played, "total": balancing.total, "done": balancing.done}
    result = _result(balancing.tryout) if shown else None
    return progress | {"result": result, "search": search, "offer": _offer(balancing) if balancing.done else None}


def heat_maps(tryout: Tryout, canvas: Canvas) -> dict[str, list[Shape]]:
    """The enemy of a solitaire game takes the colour after the last seat's."""
    tally, seats = tryout.tally, [*tryout.tally.seats, ""]
    return {
        name: [shape for n, seat in enumerate(seats) if seat in maps for shape in canvas.wash(maps[seat], f"seat-{n}")]
        for name, maps in (("fell", tally.fell), ("stood", tally.stood))
    }


def _sides(tryout: Tryout) -> list[wording.Side]:
    return wording.sides(tryout.tally, wording.seat_names(tryout.findings))


def _result(tryout: Tryout) -> Json | None:
    tally = tryout.tally
    if not tally.games:
        return None
    sides = [
        {"name": name, "seat": tally.seats.index(seat), **rate._asdict()}
        | {"share": wording.percent(rate.value), "likely": wording.likely(rate)}
        for name, _, rate, seat in _sides(tryout)
    ]
    return {
        "games": tally.games,
        "draws": tally.games - tally.decided,
        "drawn": wording.percent(tally.drawn),
        "turns": tally.turns.value,
        "sides": sides,
        "losses": [
            {"seat": tally.seats.index(seat), "kind": kind, "share": wording.percent(ledger.lost_of_cost.value)}
            for (seat, kind), ledger in sorted(tally.ledgers.items())
            if seat in tally.seats and ledger.lost_of_cost.count
        ],
        "fair": wording.FAIR,
        "verdict": wording.verdict(tryout.findings, tally, wording.seat_names(tryout.findings)),
        "tone": _tone(tally),
    }


def _tone(tally: Tally) -> str:
    rate = tally.rate(tally.seats[0])
    if wording.looks_even(rate) and not wording.too_drawn(tally.drawn):
        return "good"
    return "bad" if len(tally.seats) > 1 and (wording.far_from_even(rate) or wording.too_drawn(tally.drawn)) else "open"


def _offer(balancing: Balancing) -> Json:
    """All of this rests on the confirmation alone, as the search's own games flatter the setting that they chose."""
    dial, setting, tally = balancing.dial, balancing.setting, balancing.tryout.tally
    rate, changed, fair = tally.rate(tally.seats[0]), setting != dial.now, _tone(tally) == "good"
    if fair:
        heading = "This looks fair." if changed else "It looks fair as it is."
        advice = ""
    elif wording.too_drawn(tally.drawn):
        heading = "This alone did not make it fair."
        advice = "Too many games are drawn. Give it more turns, or leave less room for a draw in how it is won."
    elif wording.far_from_even(rate):
        heading, advice = "This alone cannot make it fair.", _way_to_go(balancing.tryout, changed)
    else:
        heading = "This is the nearest to even that was found."
        advice = f"It has not been shown to be fair. {_way_to_go(balancing.tryout, changed)}"
    if not fair and not changed:
        advice = f"No other setting did clearly better. {advice}"
    if skipped := len(balancing.illegal):
        advice += f" {skipped} {'setting was' if skipped == 1 else 'settings were'} skipped, as the rules bar"
        advice += " it." if skipped == 1 else " them."
    data = balancing.data(setting) if changed else None
    return {"fair": fair, "heading": heading, "advice": advice.strip(), "data": data}


def _way_to_go(tryout: Tryout, changed: bool) -> str:
    """It holds for the setting that was found, under which the weaker side may have become the stronger."""
    sides = sorted(_sides(tryout), key=lambda side: side.wins)
    make, strengthen = (
        f"With the setting below, {verb}" if changed else verb.title() for verb in ("make", "strengthen")
    )
    if len(sides) == 1:
        return f"{make} it {'easier' if sides[0].rate.value < 0.5 else 'harder'} in some other way."
    step = " in some other way." if wording.far_from_even(sides[0].rate) else " a little, as by one cheap unit."
    return f"{strengthen} {sides[0].name} or weaken {sides[-1].name}{step}"
