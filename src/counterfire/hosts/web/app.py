"""The installed edition's application, with its threads and processes."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from threading import Event, Thread

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.web import assembly, hosting
from counterfire.hosts.web.club import host as members
from counterfire.hosts.web.club import routes as club
from counterfire.hosts.web.games import sockets
from counterfire.hosts.web.games.bot_pool import BotPool
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.lab import routes as lab
from counterfire.hosts.web.limits import Limits
from counterfire.hosts.web.overload import Load
from counterfire.hosts.web.sharing import Sharing

_ROUTES = assembly.all_routes(hosting.router, members.router, club.router, lab.router)


def create_app(database: Database, sharing: Sharing | None = None, load: Load | None = None) -> FastAPI:
    """Without a `load`, no work is ever held back."""
    shared = sharing or Sharing(HostNotes(database))
    key, limits = HostKey(database.path.parent), Limits()
    overloaded = load.overloaded if load else lambda: False

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        services = app.state.services = assembly.services(database, BotPool(overloaded), shared, key, limits)
        services.webhook.start()
        services.games.on_change.append(services.webhook.changed)
        services.games.bots.resume_all()
        stopped = Event()
        Thread(target=sockets.keep_checking, args=(services.games.live, stopped), daemon=True).start()
        if load:
            services.games.on_open.append(load.note_a_person)
        async with lab.lifespan(app, overloaded), load.measured() if load else nullcontext():
            yield
        stopped.set()
        for service in (shared, services.bot_pool, services.webhook):
            service.stop()
        database.close()

    # Some Windows registries call a script plain text, and a browser will not load that as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = assembly.application(_ROUTES, shared, key, limits, lifespan)
    app.mount("/static", StaticFiles(packages=[("counterfire", "client")]))
    return app
