"""The application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Lock, Thread

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.sqlite.links import Links
from counterfire.hosts.web import hosting, odds_page, pages, tour
from counterfire.hosts.web.battles import routes as battles
from counterfire.hosts.web.battles.reporting import BattleReports
from counterfire.hosts.web.campaign import routes as campaign
from counterfire.hosts.web.errors import answer_errors
from counterfire.hosts.web.games import invitations, play, sockets, starting, table
from counterfire.hosts.web.games.bot_pool import BotPool
from counterfire.hosts.web.games.webhook import Webhook
from counterfire.hosts.web.guard import Guard
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.lab import routes as lab
from counterfire.hosts.web.limits import Limits
from counterfire.hosts.web.services import AllServices
from counterfire.hosts.web.sharing import Sharing
from counterfire.service.games import GameService

# Routes are tried in turn, so the busiest, which take orders, come first.
_ROUTES = (play, starting, table, invitations, pages, hosting, tour, campaign, battles, odds_page, lab)


def create_app(database: Database, sharing: Sharing | None = None) -> FastAPI:
    shared = sharing or Sharing(HostNotes(database))
    key, limits = HostKey(database.path.parent), Limits()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        services = app.state.services = _services(database, shared, key, limits)
        services.games.bots.resume_all()
        stopped = Event()
        Thread(target=sockets.keep_checking, args=(services.games.live, stopped), daemon=True).start()
        yield
        stopped.set()
        for service in (shared, services.bot_pool, services.webhook):
            service.stop()
        database.close()

    # Some Windows registries call a script plain text, and a browser will not load that as a module.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own documentation pages load from the internet.
    app = FastAPI(title="Counterfire", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.key = key
    app.add_middleware(Guard, sharing=shared, key=key, limits=limits)
    answer_errors(app)
    campaign.answer_errors(app)
    for part in _ROUTES:
        app.include_router(part.router)
    app.mount("/static", StaticFiles(packages=[("counterfire", "client")]))
    return app


def _services(database: Database, sharing: Sharing, key: HostKey, limits: Limits) -> AllServices:
    store, campaigns, notes, bot_pool = GameStore(database), Campaigns(database), HostNotes(database), BotPool()
    games = GameService(store, bot_pool, Lock())
    reports, webhook = BattleReports(campaigns), Webhook(store, notes, sharing, games.live.present)
    games.on_change += [reports.changed, webhook.changed]
    games.on_open.append(reports.opened)
    folder, links = database.path.parent, Links(database)
    return AllServices(folder, games, store, bot_pool, webhook, campaigns, links, notes, sharing, key, limits)
