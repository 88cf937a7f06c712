"""A link as a QR code."""

from fastapi import Response
from markupsafe import Markup


def picture(address: str) -> Response:
    drawing = _svg(address, "segno").replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    return Response(drawing, media_type="image/svg+xml")


def inline(address: str) -> Markup:
    return Markup(_svg(address, "c-qr"))


def _svg(address: str, style: str) -> str:
    # The import is slow in the browser edition.
    import segno

    return segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass=style)
