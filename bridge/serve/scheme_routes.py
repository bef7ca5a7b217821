"""`/reconcile`: the only routes that a page from another origin may read, and only OpenRefine's."""

import json
from collections.abc import Callable

import anyio
import anyio.to_thread
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ..extract.errors import KakehashiError, UsageError
from .rendering import page
from .requests import HEADERS, fields_of, form_fields, page_request, status_of
from .scheme_service import Json, SchemeService

# OpenRefine serves its page on loopback, on port 3333 unless it is told otherwise.
_LOOPBACK = r"http://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?"
_CORS = Middleware(
    CORSMiddleware,
    allow_origin_regex=_LOOPBACK,
    allow_methods=["GET", "POST"],
    allow_headers=["X-Requested-With"],
)
_FRAMED = {
    name: value.replace("ancestors 'none'", "ancestors http://localhost:* http://127.0.0.1:*")
    for name, value in HEADERS.items()
}


class SchemeRoutes:
    """The scheme is loaded once, so its requests take turns in one thread of the server."""

    def __init__(self, service: SchemeService) -> None:
        self._service = service
        self._turn = anyio.CapacityLimiter(1)

    def routes(self) -> list[Route]:
        paths = {
            "/reconcile": self._reconcile,
            "/reconcile/suggest/{kind}": self._suggest,
            "/reconcile/properties": self._properties,
            "/reconcile/concept": self._concept,
        }
        methods = ["GET", "POST", "OPTIONS"]
        return [
            Route(path, end, methods=methods, middleware=[_CORS]) for path, end in paths.items()
        ]

    async def _reconcile(self, request: Request) -> Response:
        fields, service = await form_fields(request), self._service
        if "queries" in fields:
            return await self._answer(lambda: service.results(_parsed(fields["queries"])))
        if "extend" in fields:
            return await self._answer(lambda: service.extension(_parsed(fields["extend"])))
        if request.method == "POST":
            raise HTTPException(400, "post a form with queries or extend")
        return await self._answer(lambda: service.manifest(f"{request.base_url}reconcile"))

    async def _suggest(self, request: Request) -> Response:
        fields, kind = fields_of(request.scope["query_string"]), request.path_params["kind"]
        if kind not in ("entity", "type", "property"):
            raise HTTPException(404)
        prefix, cursor = fields.get("prefix", ""), fields.get("cursor", "0")
        if not cursor.isdecimal() or len(cursor) > 12:
            raise HTTPException(400, "cursor must be a whole number")
        return await self._answer(lambda: self._service.suggestions(kind, prefix, int(cursor)))

    async def _properties(self, request: Request) -> Response:
        of_type = fields_of(request.scope["query_string"]).get("type", "")
        return await self._answer(lambda: self._service.properties(of_type))

    async def _concept(self, request: Request) -> Response:
        scheme = self._service.scheme
        concept = scheme.by_iri.get(fields_of(request.scope["query_string"]).get("id", ""))
        if concept is None:
            raise HTTPException(404, "the scheme has no such concept")
        reply = page(
            "concept.html", page_request(request), concept=concept, above=scheme.above(concept)
        )
        return Response(reply.text, headers=_FRAMED, media_type=reply.media_type)

    async def _answer(self, make: Callable[[], Json]) -> Response:
        try:
            found, status = await anyio.to_thread.run_sync(make, limiter=self._turn), 200
        except KakehashiError as error:
            found, status = {"status": "error", "message": str(error)}, status_of(error)
        text = json.dumps(found, ensure_ascii=False).encode(errors="replace")
        return Response(text, status, HEADERS, "application/json; charset=utf-8")


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise UsageError("the request's parameter is not JSON") from None
