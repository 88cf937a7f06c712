"""The application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from counterfire.store.campaigns import Campaigns
from counterfire.store.database import Database
from counterfire.store.host_notes import HostNotes
from counterfire.store.links import Links
from counterfire.web import odds_page, pages, play
from counterfire.web.battles import routes as battles
from counterfire.web.battles.reporting import ReportingGames
from counterfire.web.bot_pool import BotPool
from counterfire.web.campaign import routes as campaign
from counterfire.web.errors import answer_errors
from counterfire.web.guard import Guard
from counterfire.web.services import Services
from counterfire.web.sharing import Sharing


def create_app(database: Database, sharing: Sharing | None = None) -> FastAPI:
    shared = sharing or Sharing(HostNotes(database))

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        campaigns = Campaigns(database)
        games = ReportingGames(database, campaigns)
        bots = BotPool(games)
        app.state.services = Services(
            games, bots, database.path.parent, campaigns, Links(database), shared, HostNotes(database)
        )
        bots.resume_all()
        yield
        shared.stop()
        bots.close()
        database.close()

    # Some Windows registries call a script plain text, and a browser will not load that as a module.
    mimetypes.add_type("text/javascript", ".js")
    # FastAPI's own documentation pages load from the internet.
    app = FastAPI(title="Counterfire", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, sharing=shared)
    answer_errors(app)
    app.include_router(pages.router)
    app.include_router(play.router)
    app.include_router(campaign.router)
    app.include_router(battles.router)
    app.include_router(odds_page.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    return app
