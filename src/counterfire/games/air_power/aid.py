"""The table aid: one air attack on a real table, as a run of questions. It advances the values that play does."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from counterfire.engine import BadInput, Line, Note, Odds, Roll, Rolled
from counterfire.engine.errors import quoted
from counterfire.gamebase.table_aid import TableAid
from counterfire.gamebase.wording import counted
from counterfire.games.air_power import chains
from counterfire.games.air_power.attack import (
    ATTACKING,
    REACTING,
    Attack,
    Target,
    air_attack,
    air_notes,
    friendly_fire,
)
from counterfire.games.air_power.calculator import COVERS
from counterfire.games.air_power.dice import D3, FACES, in_words, pips
from counterfire.games.air_power.rules import chances
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.values import MOST_DICE, Aircraft, Values

MOST_ANSWERS = 100
STAGES = ARRIVAL, FLAK, ATTACK, FRIENDLY_FIRE, REACTION, RESULT = (
    "Arrival",
    "Flak",
    "Attack",
    "Friendly fire",
    "Reaction",
    "Result",
)


@dataclass(frozen=True, slots=True)
class Pick:
    label: str
    options: dict[str, str]
    default: str


@dataclass(frozen=True, slots=True)
class AidQuestion:
    """It asks for dice or for picks. `way_out` names the button for the answer "none", if it has one."""

    stage: str
    text: str
    rule: str
    roll: Roll | None = None
    picks: tuple[Pick, ...] = ()
    button: str = "Next"
    way_out: str = ""
    odds: Odds | None = None

    def check(self, answer: str) -> str:
        """The answer in its plain form: dice as a run of digits, and picks joined by dots."""
        if answer == "none" and self.way_out:
            return answer
        if self.roll:
            return _faces(answer, self.roll.dice)
        parts = answer.split(".")
        if len(parts) != len(self.picks) or any(p not in k.options for p, k in zip(parts, self.picks, strict=True)):
            raise BadInput(f"{quoted(answer)} is not an answer to this question.")
        return answer


def _faces(text: str, dice: int) -> str:
    typed = [sign for sign in text if not sign.isspace() and sign not in ",.;-+/"]
    if wrong := [sign for sign in typed if sign not in FACES]:
        raise BadInput(f"A die shows 1 to 6, not {quoted(wrong[0])}.")
    if len(typed) != dice:
        raise BadInput(f"This roll takes {in_words(dice)}, and you gave {len(typed)}.")
    return "".join(typed)


def _dice(label: str, default: int) -> Pick:
    return Pick(label, {str(dice): str(dice) for dice in range(1, MOST_DICE + 1)}, str(default))


_UNIT = (
    _dice("Its lowest Reaction Dice", 5),
    Pick("Its cover", {cover: cover.capitalize() for cover in COVERS}, "none"),
    Pick("Already suppressed", {"no": "No", "yes": "Yes"}, "no"),
    Pick("Disruption that disperses it", {"1": "1 more", "2": "2 more", "3": "3 (fresh)", "4": "4", "5": "5"}, "3"),
)
_Asks = Generator[AidQuestion, str, None]


def _aircraft(usual: Aircraft) -> tuple[Pick, ...]:
    return (
        _dice("Its Attack Dice", usual.anti_tank),
        _dice("Its Reaction Dice", usual.reaction),
        Pick("Friendly fire dice", {"afresh": "Roll afresh", "as-rolled": "Stand as rolled"}, "afresh"),
    )


@dataclass(slots=True)
class Walk(TableAid):
    """What has happened so far, and the next question. With none, the attack is over and `result` says how."""

    link = "Resolve an air attack", "in Combat HQ, step by step, with your dice or ours."
    short_link = "an air attack, step by step"
    stages = STAGES

    values: Values
    lines: list[Line] = field(default_factory=list)
    result: list[Line] = field(default_factory=list)
    question: AidQuestion | None = None

    def follow(self, answers: Sequence[str]) -> None:
        if len(answers) > MOST_ANSWERS:
            raise BadInput(f"One attack takes at most {MOST_ANSWERS} answers. Start a new one.")
        script = self._script()
        self.question = next(script)
        for answer in answers:
            if self.question is None:
                raise BadInput("This attack is over.")
            self.answers.append(self.question.check(answer))
            try:
                self.question = script.send(self.answers[-1])
            except StopIteration:
                self.question = None

    def answer(self, button: str, dice: str, picks: Sequence[str], roll_die: Callable[[], int]) -> str | None:
        if not self.question:
            return None
        roll = self.question.roll
        if button == "roll" and not dice.strip():
            return self.question.check("".join(str(roll_die()) for _ in range(roll.dice if roll else 0)))
        return self.question.check("none" if button == "none" else dice if roll else ".".join(picks))

    def entries(self, answer: str) -> tuple[str, list[str]]:
        with suppress(BadInput):
            if self.question and self.question.check(answer) != "none":
                return (answer, []) if self.question.roll else ("", answer.split("."))
        return "", []

    def _script(self) -> _Asks:
        text = "Roll the aircraft's Air Mission Die."
        if (die := (yield AidQuestion(ARRIVAL, text, "C-44", Roll(FACES), way_out="It has already arrived"))) != "none":
            self.lines.append(Line(f"The aircraft {chains.arrival(int(die))}.", "C-44", (int(die),)))
            if int(die) == chains.ABORTED:
                self.result.append(Line("The mission is aborted for this turn.", "C-44"))
                return
        text = "When you activate the aircraft, place it beside its target. What are the aircraft's dice?"
        usual = self.values.aircraft["fighter-bomber"]
        dice, reaction, option = (yield AidQuestion(ARRIVAL, text, "AP-5", picks=_aircraft(usual))).split(".")
        target = yield from self._unit(ARRIVAL, "What is its target?", "AP-8", "It is a Blind")
        sortie = yield from self._flak(Sortie(int(dice), int(reaction), usual.cohesion))
        if sortie.flies_on:
            yield from self._strike(air_attack(self.values, sortie.dice_left, target), target, option == "as-rolled")
            self.result.append(Line("Take the aircraft off the table.", "AP-11"))
        else:
            self.result.append(Line(f"The aircraft is {sortie.fate}, and makes no attack.", "AP-6"))
        if sortie.dispersed:
            self.result.append(Line("Its side loses an Air Power Die for good, unless it has only one.", "C-52"))

    def _unit(self, stage: str, text: str, rule: str, way_out: str) -> Generator[AidQuestion, str, Target | None]:
        if (answer := (yield AidQuestion(stage, text, rule, picks=_UNIT, way_out=way_out))) == "none":
            return None
        reaction, cover, suppressed, left = answer.split(".")
        return Target((int(reaction),), COVERS[cover], suppressed == "yes", int(left))

    def _flak(self, sortie: Sortie) -> Generator[AidQuestion, str, Sortie]:
        text = "Does an anti-aircraft unit fire? It must be in range, unsuppressed and have no fire marker."
        usual = self.values.units["flak-gun"].flak
        question = AidQuestion(
            FLAK, text, "C-51", None, (_dice("Its anti-aircraft dice", usual),), "It fires", "No more flak"
        )
        while sortie.flies_on and (dice := (yield question)) != "none":
            odds = Odds("The aircraft", chances.fates(chances.through_flak(self.values, sortie, [int(dice)])))
            flak = yield from self._roll(sortie.flak(self.values, int(dice)), FLAK, "The flak", "C-52", odds)
            sortie = sortie.after_flak((yield from self._react(flak, FLAK, "The aircraft")))
            state = f"has {sortie.disruption} Disruption and {sortie.dice_left} Attack Dice"
            self.lines.append(Line(f"The aircraft {state if sortie.flies_on else f'is {sortie.fate}'}.", "C-52"))
        return sortie

    def _strike(self, attack: Attack, target: Target | None, as_rolled: bool) -> _Asks:
        odds = _odds("The target", attack, target, *air_notes(attack, target))
        attack = yield from self._roll(attack, ATTACK, "The aircraft", "AP-7" if target else "AP-12", odds)
        name = "The target" if target else "The Blind"
        if attack.friendly_fire:
            self.result.append(Line(f"Friendly fire. {name} is unharmed.", "AP-14"))
            reach = f'{self.values.air.friendly_fire}"'
            text = f"More 1s than 6s: friendly fire! Which friendly unit within {reach} is closest to the target?"
            if not (target := (yield from self._unit(FRIENDLY_FIRE, text, "AP-14", f"None is within {reach}"))):
                self.result.append(Line("The pilot holds his fire: nothing is attacked.", "AP-15"))
                return
            attack, name = friendly_fire(self.values, attack, target, as_rolled), "The friendly unit"
            attack = yield from self._roll(attack, FRIENDLY_FIRE, "The opponent", "AP-14", _odds(name, attack, target))
        attack = yield from self._react(attack, REACTION, name, _odds(name, attack, target))
        yield from self._apply(attack, name, target)

    def _roll(self, attack: Attack, stage: str, who: str, rule: str, odds: Odds) -> Generator[AidQuestion, str, Attack]:
        if attack.stage != ATTACKING:
            return attack
        return (yield from self._throw(attack, AidQuestion(stage, f"{who} rolls {attack.dice}.", rule, odds=odds)))

    def _react(
        self, attack: Attack, stage: str, who: str, odds: Odds | None = None
    ) -> Generator[AidQuestion, str, Attack]:
        if attack.stage != REACTING:
            return attack
        text = f"{who} rolls {attack.reaction} against {counted(attack.hits, 'hit')}."
        return (yield from self._throw(attack, AidQuestion(stage, text, "C-24", odds=odds)))

    def _throw(self, attack: Attack, asked: AidQuestion) -> Generator[AidQuestion, str, Attack]:
        roll = attack.roll()
        assert roll
        answer = (yield AidQuestion(asked.stage, asked.text, asked.rule, roll, odds=asked.odds)) if roll.dice else ""
        rolled = Rolled(roll, tuple(map(int, answer)))
        self.lines.append(Line(asked.text, asked.rule, rolled.faces))
        return attack.after(rolled.tally)

    def _apply(self, attack: Attack, name: str, target: Target | None) -> _Asks:
        if attack.suppressions:
            count = counted(attack.suppressions, "suppression")
            self.result.append(Line(f"{name} takes {count}, and is not revealed.", "AP-12"))
        elif target and attack.disruption >= target.left:
            lost = yield from self._total(
                AidQuestion(RESULT, f"{name} is Dispersed. Roll for Morale Points.", "C-30", D3)
            )
            self.result.append(
                Line(f"{name} is Dispersed. Take it off, and {lost} from its side's Morale Points.", "C-29")
            )
        elif attack.forces_back:
            text = f"{name} is Forced Back. Roll a die for each unmatched 6."
            inches = self.values.fire.fall_back
            inches += yield from self._total(AidQuestion(RESULT, text, "C-28", Roll(FACES, attack.sixes)))
            self.result.append(Line(f"{name} takes {attack.disruption} Disruption and is suppressed.", "C-26"))
            self.result.append(Line(f'Move it {inches}" toward its own table edge.', "AP-10"))
        elif attack.disruption:
            self.result.append(Line(f"{name} takes {attack.disruption} Disruption.", "C-26"))
        else:
            self.result.append(Line(f"{name} is {'suppressed' if attack.suppresses else 'unharmed'}.", "C-27"))

    def _total(self, question: AidQuestion) -> Generator[AidQuestion, str, int]:
        assert question.roll
        rolled = Rolled(question.roll, tuple(map(int, (yield question))))
        self.lines.append(Line(question.text, question.rule, rolled.faces))
        return pips(rolled.tally)


def _odds(name: str, attack: Attack, target: Target | None, *notes: Note) -> Odds:
    return Odds(name, chances.results(attack, target.left if target else 1), (chances.WORST_ONLY, *notes))
