"""What every route reads of a request, and says in its response."""

from urllib.parse import parse_qsl

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request

from ..drawing.translation import LANGUAGES
from ..extract.errors import LimitError
from .negotiation import preferred_language
from .rendering import PageRequest

FORM = "application/x-www-form-urlencoded"
LONGEST_QUERY = 1_000_000
HEADERS = {
    # The pages need no script, so none can run, whatever an indexed page held.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def language_of(request: Request) -> str:
    return preferred_language(request.headers.get("accept-language", ""), LANGUAGES)


def page_request(request: Request) -> PageRequest:
    return PageRequest(language_of(request), dict(fields_of(request.scope["query_string"])))


async def body_of(request: Request) -> tuple[str, bytes]:
    """The media type and the bytes of what was posted."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_QUERY:
            raise HTTPException(413, f"a query may have at most {LONGEST_QUERY:,} bytes")
    return request.headers.get("content-type", "").partition(";")[0].strip().lower(), bytes(body)


async def form_fields(request: Request) -> QueryParams:
    """The parameters in the URL, and those of a posted form."""
    media_type, body = await body_of(request)
    if body and media_type != FORM:
        raise HTTPException(415, f"post {FORM}")
    return fields_of(request.scope["query_string"] + b"&" + body)


def fields_of(encoded: bytes) -> QueryParams:
    try:
        return QueryParams(parse_qsl(encoded.decode(), errors="strict"))
    except UnicodeError:
        raise HTTPException(400, "the request is not UTF-8") from None


def status_of(error: Exception) -> int:
    return 503 if isinstance(error, LimitError) else 400
