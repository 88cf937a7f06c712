"""The quicker of uvicorn's HTTP parsers, with the limit that only its slower one has."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_HEADER_BYTES = 64 * 1024


class BoundedHeaders(HttpToolsProtocol):
    """The guard sees a request only once its headers are whole, so until then anyone could fill the memory."""

    _unparsed = 0
    """Bytes that have come since the parser last gave a whole set of headers, or any part of a body."""

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > MOST_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)
