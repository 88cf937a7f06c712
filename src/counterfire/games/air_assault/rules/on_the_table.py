"""Fighting a mission's battle with the box (H-2). The way there, the way home and the debriefing are as ever."""

from counterfire.engine import Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import report, target_bound
from counterfire.games.air_assault.rules.question import SquadronQuestion
from counterfire.games.air_assault.rules.report import Report
from counterfire.games.air_assault.state import AirAssaultState

_STEPS = ("+1", "-1")


@immutable
class OnTheTable(SquadronQuestion):
    """The report's choices are never listed, so a bot that is given this question flies the mission on the screen."""

    report: Report = Report()
    reporting: bool = False
    """The report is shown, and not the set-up."""
    closed = False
    rule = "H-2"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        target = names.target(state.values, state.mission.target)
        return (
            f"{target}: how did the battle end?" if self.reporting else f"{target}: lay it out, and fight the battle."
        )

    def candidates(self, state: AirAssaultState) -> tuple[str, ...]:
        return ("screen",)

    def offers_several(self, state: AirAssaultState) -> bool:
        return True

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        match words:
            case ["screen" | "report" | "set-up"]:
                return None
            case ["file"]:
                return report.settle(state.copy(), self.report)
            case ["fate", id_, fate] if fate in report.fates(state).get(id_, ()):
                return report.why_not_fate(state, id_, fate)
            case [*line, step] if step in _STEPS and (tally := report.tallies(state).get(" ".join(line))):
                if (count := self.report.count(" ".join(line), tally.start) + int(step)) < 0:
                    return Refusal("That figure cannot go below 0.", "H-2")
                return tally.why_no_more if count > tally.most else None
        return self.not_now(state, words)

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        match words:
            case ["screen"]:
                state.mission, state.stage = state.mission.but(on_table=False), "arming"
                state.log("on-screen", "H-2")
                state.push(*(target_bound.Enter(each.id) for each in state.airborne), target_bound.Arrived())
            case ["report" | "set-up" as page]:
                state.push(self.but(reporting=page == "report"))
            case ["file"]:
                report.settle(state, self.report)
                state.push(FlyHome())
            case ["fate", id_, fate]:
                state.push(OnTheTable(self.report.with_fate(id_, fate), reporting=True))
            case _:
                line = " ".join(words[:-1])
                count = self.report.count(line, report.tallies(state)[line].start) + int(words[-1])
                state.push(OnTheTable(self.report.with_count(line, count), reporting=True))


@immutable
class FlyHome(SquadronQuestion):
    rule = "H-2"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return "Check the report. Undo goes back to the form."

    def candidates(self, state: AirAssaultState) -> tuple[str, ...]:
        return ("continue",)

    def offers_several(self, state: AirAssaultState) -> bool:
        """It waits, since the event that comes next would put the report beyond Undo."""
        return True

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        state.stage = "home-bound"
