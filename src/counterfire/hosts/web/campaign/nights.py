"""Running a club night: checking in, pairing, swapping and the clock."""

from datetime import UTC, date, datetime

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from counterfire.campaign import seating
from counterfire.campaign.changes import ORGANISER, AnyChange, CheckedIn, ClockSet, NightEnded, NightOpened, Paired
from counterfire.campaign.log import Log
from counterfire.campaign.night import MOST_MINUTES, Clock
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Making, Organising, Visiting
from counterfire.hosts.web.campaign.fields import Fields, Filled
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.showing import die

PAGE = "campaign/night.html"
MORE_SECONDS = 5 * 60

router = APIRouter()


@router.get("/night")
def show(access: Visiting) -> Response:
    return access.page(PAGE)


@router.post("/night/open")
def begin(access: Organising, form: Filled) -> Response:
    return _submit(access, form, lambda _: NightOpened(day=date.today()))


@router.post("/night/end")
def end(access: Organising, form: Filled) -> Response:
    return _submit(access, form, lambda _: NightEnded())


@router.post("/players/{player}/check-in")
def check_in(access: Acting, player: int, form: Filled) -> Response:
    def checked_in(sent: Sent) -> CheckedIn:
        sent.relies_on(lambda campaign: len(campaign.nights))
        return CheckedIn(left=(number,)) if form["leaving"] else CheckedIn(came=(number,))

    number = access.campaign.now_called(player)
    return access.submit(form, checked_in, f"/players/{number}")


@router.post("/night/players")
def tick(access: Organising, form: Filled) -> Response:
    """The ticks are stored first, so they stay even if the pairing that was asked for with them is refused."""

    def ticked(log: Log, now: datetime) -> Log:
        Sent(form, log).check_history()
        change = _ticks(form, log.campaign)
        return log.then(change, ORGANISER, now) if change.came or change.left else log

    def paired(sent: Sent) -> Paired:
        sent.relies_on(_round)
        return (seating.next_round if form["action"] == "round" else seating.seat_waiting)(sent.now, die)

    try:
        access.services.campaigns.extend(access.id, ticked)
    except BadInput as error:
        return access.refuse(error, then="/night")
    if form["action"] in ("round", "seat"):
        return _submit(access, form, paired)
    return RedirectResponse(f"{access.base}/night", 303)


@router.post("/night/swap")
def swap(access: Organising, form: Filled) -> Response:
    def swapped(sent: Sent) -> Paired:
        sent.relies_on(_round)
        one, other = form.number("one", "The first player", 1), form.number("other", "The other player", 1)
        return seating.swap(sent.now, one, other, die)

    return _submit(access, form, swapped)


@router.post("/night/clock")
def set_clock(access: Organising, form: Filled) -> Response:
    def clock_set(sent: Sent) -> ClockSet:
        sent.relies_on(lambda campaign: (_round(campaign), campaign.night and campaign.night.clock))
        return ClockSet(clock=_clock(form, sent.now.open_night().clock, datetime.now(UTC)))

    return _submit(access, form, clock_set)


def _submit(access: CampaignAccess, form: Fields, making: Making) -> Response:
    def of_this_night(sent: Sent) -> AnyChange:
        sent.relies_on(lambda campaign: len(campaign.nights))
        return making(sent)

    return access.submit(form, of_this_night, "/night")


def _round(campaign: Campaign) -> int:
    return len(campaign.night.rounds) if campaign.night else 0


def _ticks(form: Fields, campaign: Campaign) -> CheckedIn:
    """Only the ticks that the organiser changed, so that nobody who checked in meanwhile is sent home."""
    shown, here = form["shown"].split(), campaign.open_night().present
    changed = [number for number in campaign.active if bool(form[f"here.{number}"]) != (str(number) in shown)]
    came = tuple(number for number in changed if form[f"here.{number}"] and number not in here)
    return CheckedIn(came=came, left=tuple(n for n in changed if not form[f"here.{n}"] and n in here))


def _clock(form: Fields, clock: Clock | None, now: datetime) -> Clock | None:
    match form["action"]:
        case "start":
            minutes = form.number("minutes", "The round's minutes", 1, MOST_MINUTES)
            return Clock(minutes=minutes, seconds=minutes * 60, since=now)
        case "pause" | "resume" if clock:
            since = now if form["action"] == "resume" else None
            return Clock(minutes=clock.minutes, seconds=clock.left(now), since=since)
        case "more" if clock:
            return Clock(minutes=clock.minutes, seconds=clock.left(now) + MORE_SECONDS, since=clock.since and now)
        case "stop":
            return None
    raise BadInput("Press one of the clock's buttons.")
