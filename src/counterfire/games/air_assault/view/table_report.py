"""The form that takes the outcome of a battle that was fought with the box. Each of its lines is a card."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Card, Offer, Sheet
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import home_bound, report
from counterfire.games.air_assault.rules.on_the_table import OnTheTable
from counterfire.games.air_assault.rules.report import HOME, Report, Tally
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState, Aircraft
from counterfire.games.air_assault.values import DAMAGE
from counterfire.games.air_assault.view import counters, missions, pictures, scores, table_set_up

_AIRCRAFT = {HOME: "Came back", "crashed": "Crashed", "dry": "Ran out of fuel", "killed": "Pilot killed"}
_SOLDIERS = {HOME: "Flown out", "killed": "Killed", "left": "Left behind", "friendly": "Friendly fire"}
_OBJECTIVE = {
    "open": "Not completed",
    "left": "Completed, but left behind",
    "guard": "An aircraft destroyed a guard",
    "friendly": "Lost to friendly fire",
}
_ENEMY = {"guards": " guards", "extras": " from the event", "destroyed": ""}


def fit(controls: Controls[AirAssaultState], step: OnTheTable) -> None:
    state, scene = controls.state, controls.scene
    if step.reporting:
        scene.sheets = list(_Form(state, step.report, report.tallies(state)).sheets())
        scene.buttons += [
            Button("File the report", Offer(("file",)), primary=True),
            Button("Set-up", Offer(("set-up",))),
        ]
        if not report.settle(ended := state.copy(), step.report):
            scene.scores = scores.scores(ended)
    else:
        table_set_up.show(controls)
    warning = "What you have entered in the report will be dropped." * (step.report != Report())
    controls.button("Fly it on the screen instead", "screen", warning=warning, folded=True)


def check(controls: Controls[AirAssaultState]) -> None:
    """The debriefing as it would be, if nothing happened on the way home."""
    ended = controls.state.copy()
    home_bound.Reckon().run(ended)
    first, *crews = missions.debriefing(ended)
    search = ", and the search for pilots," * bool(ended.mission.downed)
    text = f"{first.text} The event on the way home{search} may change this."
    controls.scene.sheets = [Sheet("The report", first.cards, text), *crews]
    controls.button("Fly home", "continue", primary=True)


@dataclass(frozen=True, slots=True)
class _Form:
    state: AirAssaultState
    filled: Report
    tallies: dict[str, Tally]

    def sheets(self) -> Iterator[Sheet]:
        state = self.state
        yield Sheet(
            "Enemies destroyed", tuple(self._enemies()), "Pop-ups count for nothing: leave them out.", "aa-form"
        )
        if card := state.card:
            aboard = {each.id: f"Picked up by {counters.call_sign(state, each)}" for each in state.airborne}
            yield Sheet("The objective", (self._fate(card.objective, OBJECTIVE, _OBJECTIVE | aboard),), style="aa-form")
        if state.soldiers:
            numbered = enumerate(state.soldiers.values(), 1)
            squads = (self._fate(f"{n}. {each.type.name}", each.id, _SOLDIERS) for n, each in numbered)
            yield Sheet("Soldiers", tuple(squads), style="aa-form")
        for aircraft in state.airborne:
            title = counters.flight_card(state, aircraft).title
            yield Sheet(title, tuple(self._aircraft(aircraft)), style="aa-form")

    def _enemies(self) -> Iterator[Card]:
        for line, alike in report.enemies_by_line(self.state).items():
            title = alike[0].type.name + _ENEMY[line.split()[0]]
            symbol = pictures.enemy(self.state.values, type_of(alike[0].id))[0]
            yield replace(self._tally(title, line, f" of {len(alike)}"), symbol=symbol)
        if lines := report.enemies_by_line(self.state):
            rest = tuple(f"{line} +1" for line in lines for _ in range(self.tallies[line].most - self._count(line)))
            yield Card(
                "Every enemy", styles=("aa-all",), buttons=(Button("All were destroyed", Offer(rest), barred=not rest),)
            )

    def _aircraft(self, aircraft: Aircraft) -> Iterator[Card]:
        state, fate = self.state, self.filled.fate(aircraft.id)
        yield self._fate("Its fate", aircraft.id, _AIRCRAFT)
        if (pilot := aircraft.pilot) and fate != "killed":
            shock = state.figures.wound_stress.value
            total = state.pilots[pilot].stress + self._count(f"stress {pilot}") + shock * self._count(f"wound {pilot}")
            yield self._tally("Stress gained", f"stress {pilot}", f"\n{total} in all")
            yield self._tally("Wounds", f"wound {pilot}", f"\nadds {shock} stress")
        if fate != HOME:
            return
        for part in DAMAGE:
            old = f"\nand {aircraft.damaged(part)} from before" * bool(aircraft.damaged(part))
            title = names.part(part) + " (HUD)" * (part == "hud") + " hits" * (part not in ("hud", "bullet-holes"))
            yield self._tally(title, f"damage {aircraft.id} {part}", old)
        for id_ in dict.fromkeys(aircraft.load):
            title = f"{state.values.weapons[id_].name} left"
            yield self._tally(title, f"left {aircraft.id} {id_}", f" of {aircraft.load.count(id_)}")

    def _count(self, line: str) -> int:
        return self.filled.count(line, self.tallies[line].start)

    def _tally(self, title: str, line: str, more: str) -> Card:
        """Plus is never barred, so that its refusal says why there can be no more."""
        count = self._count(line)
        less = Button("−", Offer((f"{line} -1",)), repeats=f"{line} -1", barred=not count)
        buttons = (less, Button("+", Offer((f"{line} +1",)), repeats=f"{line} +1"))
        return Card(title, text=f"{count}{more}", styles=("aa-tally", *["aa-filled"] * bool(count)), buttons=buttons)

    def _fate(self, title: str, id_: str, labels: dict[str, str]) -> Card:
        now, choices = self.filled.fate(id_), {fate: f"fate {id_} {fate}" for fate in report.fates(self.state)[id_]}
        buttons = (
            Button(labels[fate], Offer((choice,)), "chosen" * (fate == now), primary=fate == now, repeats=choice)
            for fate, choice in choices.items()
        )
        return Card(title, styles=("aa-fate",), buttons=tuple(buttons))
