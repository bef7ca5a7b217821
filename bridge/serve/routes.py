"""The routes of a store's site."""

from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import quote, quote_from_bytes, urlencode

from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ..extract.errors import KakehashiError
from ..extract.rdf.names import label_iri, language, local_name
from . import documents, home, proofs, record_lists, terms, words
from .endpoint import Operation, respond
from .negotiation import HTML, negotiate
from .rendering import PageRequest, page
from .requests import HEADERS, body_of, fields_of, language_of, page_request, status_of
from .site import Reply, Site
from .workers import RequestWorkers


def application(routes: Sequence[Route], hosts: Sequence[str], *, has_pages: bool) -> Starlette:
    """Where there is a site, a browser gets a refusal as a page with a way home."""

    def refusal(request: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else status_of(error)
        cause = error.detail if isinstance(error, HTTPException) else str(error)
        if not has_pages or HTML not in request.headers.get("accept", ""):
            return _response(Reply.refusal(status, cause))
        root = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
        visit = PageRequest(language_of(request), {})
        return _response(page("refusal.html", visit, status, root=root, code=status, cause=cause))

    return Starlette(
        routes=routes,
        middleware=[Middleware(TrustedHostMiddleware, hosts, www_redirect=False)],
        exception_handlers={KakehashiError: refusal, 404: refusal},
    )


class Routes:
    """Each route reads its request, and has a worker make the whole reply."""

    def __init__(self, site: Site, workers: RequestWorkers) -> None:
        self._site = site
        self._workers = workers

    def routes(self) -> list[Route]:
        return [
            Route("/", self._home),
            Route("/sparql", self._sparql, methods=["GET", "POST"]),
            Route("/jp/", self._look_up),
            Route("/jp/{name:path}", self._word),
            Route("/about", self._page(terms.about)),
            Route("/records", self._page(record_lists.called)),
            Route("/document", self._page(documents.document)),
            Route("/documents", self._page(documents.documents)),
            Route("/proof", self._page(proofs.proof)),
        ]

    async def _home(self, request: Request) -> Response:
        visit, base = page_request(request), str(request.base_url)
        try:
            reply = await self._workers.run(home.home, self._site, visit, base)
        except KakehashiError as error:
            reply = home.failed(visit, str(error), status_of(error))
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
            fields.get("format", "").lower(),
        )
        return _response(await self._workers.run(respond, self._site, operation))

    def _page(
        self, make: Callable[[Site, PageRequest], Reply]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            return _response(await self._workers.run(make, self._site, page_request(request)))

        return route

    async def _look_up(self, request: Request) -> Response:
        text = fields_of(request.scope["query_string"]).get("word", "").strip()
        if not local_name(text):
            return _response(words.word_box(page_request(request), text))
        if language(text) == "ja":
            return RedirectResponse(f"./{quote(local_name(text), safe='')}", 303)
        return RedirectResponse(f"../about?{urlencode({'iri': label_iri(text).value})}", 303)

    async def _word(self, request: Request) -> Response:
        formats = {format: media_type for media_type, format in words.TERM_TYPES.items()}
        asked = formats.get(request.query_params.get("format", ""))
        media_type = asked or negotiate(request.headers.get("accept", ""), words.TERM_TYPES)
        if media_type is None:
            raise HTTPException(406, f"a term comes as {', '.join(words.TERM_TYPES)}")
        text = request.path_params["name"]
        if "/" in text:  # As in 所在地 / 住所. The page's links count on its being one level down.
            name = quote(words.local_name_of(text), safe="")
            query = request.scope["query_string"].decode("latin-1")
            return RedirectResponse(f"{'../' * text.count('/')}{name}?{query}".rstrip("?"), 303)
        visit = page_request(request)
        return _response(await self._workers.run(words.word, self._site, visit, text, media_type))


async def _protocol_fields(request: Request) -> QueryParams:
    """The parameters of a query operation, in whichever of the protocol's three forms it came."""
    in_url: bytes = request.scope["query_string"]
    if request.method != "POST":
        return fields_of(in_url)
    media_type, body = await body_of(request)
    match media_type:
        case "application/x-www-form-urlencoded":
            return fields_of(in_url + b"&" + body)
        case "application/sparql-query":
            return fields_of(in_url + b"&query=" + quote_from_bytes(body).encode())
        case "application/sparql-update":
            return QueryParams(update="")
    raise HTTPException(415, "post application/sparql-query or application/x-www-form-urlencoded")


def _response(reply: Reply) -> Response:
    headers = HEADERS | {
        "Vary": "Accept, Accept-Language" if reply.media_type == HTML else "Accept"
    }
    if reply.filename:
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(reply.filename)}"
    return Response(reply.text, reply.status, headers, reply.media_type)
