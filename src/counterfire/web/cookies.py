"""Cookies, which hold only links and the host's key."""

from fastapi import Request, Response

_A_YEAR = 365 * 24 * 60 * 60


def keep(request: Request, response: Response, name: str, value: str) -> Response:
    public = request.app.state.services.sharing.public_url or ""
    response.set_cookie(name, value, _A_YEAR, httponly=True, samesite="lax", secure=public.startswith("https:"))
    return response
