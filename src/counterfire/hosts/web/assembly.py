"""What both editions put their application together from."""

from threading import Lock

from fastapi import APIRouter, FastAPI
from starlette.types import Lifespan

from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.sqlite.links import Links
from counterfire.hosts.sqlite.members import Members
from counterfire.hosts.web import cards, content, forces, lobby, odds_page, pages, printing, table_aid, tour
from counterfire.hosts.web.battles import routes as battles
from counterfire.hosts.web.battles.reporting import BattleReports
from counterfire.hosts.web.campaign import routes as campaign
from counterfire.hosts.web.errors import answer_errors
from counterfire.hosts.web.games import by_link, invitations, play, starting, table
from counterfire.hosts.web.games.webhook import Webhook
from counterfire.hosts.web.guard import Guard
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.lab import testing
from counterfire.hosts.web.limits import Limits
from counterfire.hosts.web.services import AllServices, BotWorkers
from counterfire.hosts.web.sharing import Sharing
from counterfire.hosts.web.workshop import routes as workshop
from counterfire.service.club.club import Club
from counterfire.service.games import GameService

_ROUTES = (
    play, starting, table, invitations, lobby, by_link, content, printing, table_aid, cards, forces, pages, tour,
    campaign, battles, odds_page, testing, workshop,
)  # fmt: skip


def all_routes(*own: APIRouter) -> APIRouter:
    """Those of both editions, followed by one edition's own. Applications share them, as they are slow to make."""
    routes = APIRouter()
    # Routes are tried in turn, and an included router is searched again at each level.
    routes.routes += play.busiest.routes
    for router in (*(part.router for part in _ROUTES), *own):
        routes.include_router(router)
    return routes


def application(
    routes: APIRouter,
    sharing: Sharing,
    key: HostKey,
    limits: Limits,
    lifespan: Lifespan[FastAPI] | None = None,
) -> FastAPI:
    # FastAPI's own documentation pages load from the internet.
    app = FastAPI(title="Counterfire", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.key = key
    app.add_middleware(Guard, sharing=sharing, key=key, limits=limits)
    answer_errors(app)
    campaign.answer_errors(app)
    app.router.routes += routes.routes
    return app


def services(database: Database, bot_pool: BotWorkers, sharing: Sharing, key: HostKey, limits: Limits) -> AllServices:
    store, campaigns, notes = GameStore(database), Campaigns(database), HostNotes(database)
    games = GameService(store, bot_pool, Lock())
    reports, webhook = BattleReports(campaigns), Webhook(store, notes, sharing, games.live.present)
    games.on_change.append(reports.changed)
    games.on_open.append(reports.opened)
    folder, links = database.path.parent, Links(database)
    club = Club(games, Members(database, store), folder, Lock())
    return AllServices(folder, games, store, bot_pool, webhook, campaigns, links, notes, sharing, key, limits, club)
