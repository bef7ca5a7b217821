"""The HTTP server: its socket, its routes and what it asks of every request."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import parse_qsl, quote_from_bytes

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ..extract.errors import KakehashiError, LimitError, UsageError
from ..mapping.mapper import mapper_for
from ..store import Store
from . import pages
from .endpoint import Operation, respond
from .limits import Limits
from .negotiation import HTML, negotiate
from .site import Reply, Site
from .workers import RequestWorkers

log = logging.getLogger("kakehashi")

_LONGEST_QUERY = 1_000_000
_HEADERS = {
    # The pages need no script, so none can run, whatever an indexed page held.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept",
    "X-Content-Type-Options": "nosniff",
}


def serve(
    site: Site,
    limits: Limits,
    *,
    host: str,
    port: int,
    names: Sequence[str],
    on_ready: Callable[[str], None],
) -> None:
    """Serve until interrupted. The store is held open, so that no `index` changes it meanwhile."""
    mapper_for(site.settings)  # An unusable vocabulary fails now, and not at the first request.
    with Store(site.folder, read_only=True), _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        own = f"[{address}]" if ":" in address else address
        is_local = ipaddress.ip_address(address).is_loopback
        if not is_local:
            log.warning("anyone who can reach %s can read the whole store", own)
        # A web page could give its own name our address (DNS rebinding), and read the answers.
        allowed = [own, host, "localhost", "127.0.0.1", *names] if is_local or names else ["*"]
        workers = RequestWorkers(limits)
        config = uvicorn.Config(
            _Routes(site, workers).app(allowed),
            log_level="warning",
            timeout_graceful_shutdown=5,
            h11_max_incomplete_event_size=_LONGEST_QUERY,
        )

        class Server(uvicorn.Server):
            """uvicorn's server, which also says when it starts and stops."""

            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                on_ready(f"http://{own}:{port}/")

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                workers.stop()
                await super().shutdown(sockets)

        with suppress(KeyboardInterrupt):
            Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UsageError(f"cannot listen on {host}:{port}: {cause}; try --host or --port") from None
    # Connections inherit this. Without it, each answer on a kept connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class _Routes:
    """Each route reads its request, and has a worker make the whole reply."""

    def __init__(self, site: Site, workers: RequestWorkers) -> None:
        self._site = site
        self._workers = workers

    def app(self, hosts: Sequence[str]) -> Starlette:
        return Starlette(
            routes=[
                Route("/", self._home),
                Route("/sparql", self._sparql, methods=["GET", "POST"]),
                Route("/jp/{name}", self._term),
            ],
            middleware=[Middleware(TrustedHostMiddleware, hosts, www_redirect=False)],
            exception_handlers={KakehashiError: _refusal},
        )

    async def _home(self, request: Request) -> Response:
        fields = _fields(request.scope["query_string"])
        form = pages.Form(*(fields.get(name, "") for name in ("text", "as", "query")))
        try:
            reply = await self._workers.run(pages.home, self._site, form, str(request.base_url))
        except KakehashiError as error:
            reply = pages.failed(form, str(error), _status(error))
        return _response(reply)

    async def _sparql(self, request: Request) -> Response:
        fields = await _protocol_fields(request)
        accept = request.headers.get("accept", "")
        if "update" in fields:
            raise HTTPException(403, "this endpoint is read-only")
        if not fields and request.method == "GET" and HTML in accept:
            return RedirectResponse("./")
        if len(fields.getlist("query")) != 1:
            raise HTTPException(400, "give exactly one query")
        operation = Operation(
            fields["query"],
            str(request.base_url),
            accept,
            tuple(fields.getlist("default-graph-uri")),
            tuple(fields.getlist("named-graph-uri")),
        )
        return _response(await self._workers.run(respond, self._site, operation))

    async def _term(self, request: Request) -> Response:
        formats = {format: media_type for media_type, format in pages.TERM_TYPES.items()}
        asked = formats.get(request.query_params.get("format", ""))
        media_type = asked or negotiate(request.headers.get("accept", ""), pages.TERM_TYPES)
        if media_type is None:
            raise HTTPException(406, f"a term comes as {', '.join(pages.TERM_TYPES)}")
        name = request.path_params["name"]
        return _response(await self._workers.run(pages.term, self._site, name, media_type))


async def _protocol_fields(request: Request) -> QueryParams:
    """The parameters of a query operation, in whichever of the protocol's three forms it came."""
    in_url: bytes = request.scope["query_string"]
    if request.method != "POST":
        return _fields(in_url)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LONGEST_QUERY:
            raise HTTPException(413, f"a query may have at most {_LONGEST_QUERY:,} bytes")
    match request.headers.get("content-type", "").partition(";")[0].strip().lower():
        case "application/x-www-form-urlencoded":
            return _fields(in_url + b"&" + body)
        case "application/sparql-query":
            return _fields(in_url + b"&query=" + quote_from_bytes(body).encode())
        case "application/sparql-update":
            return QueryParams(update="")
    raise HTTPException(415, "post application/sparql-query or application/x-www-form-urlencoded")


def _fields(encoded: bytes) -> QueryParams:
    try:
        return QueryParams(parse_qsl(encoded.decode(), errors="strict"))
    except UnicodeError:
        raise HTTPException(400, "the request is not UTF-8") from None


def _status(error: Exception) -> int:
    return 503 if isinstance(error, LimitError) else 400


def _refusal(_: Request, error: Exception) -> Response:
    return _response(Reply.refusal(_status(error), str(error)))


def _response(reply: Reply) -> Response:
    return Response(reply.text, reply.status, _HEADERS, reply.media_type)
