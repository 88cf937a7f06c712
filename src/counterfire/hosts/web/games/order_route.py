"""A short way through FastAPI for the routes that every click calls."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from counterfire.service.seat_actions import Order


class OrderRoute(APIRoute):
    """For an endpoint that takes a link, an order and the services. FastAPI still answers any request that is amiss."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        in_full = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await in_full(request)
            try:
                order = Order.model_validate_json(await request.body())
            except ValidationError:
                return await in_full(request)
            except ClientDisconnect:
                return Response(status_code=400)
            answer: Response = await self.endpoint(request.path_params["link"], order, request.app.state.services)
            return answer

        return handle
