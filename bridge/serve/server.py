"""The HTTP server: its socket, and the host names that it answers to."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

import uvicorn
from starlette.responses import RedirectResponse
from starlette.routing import Route

from ..extract.errors import UsageError
from ..mapping.mapper import mapper_for
from ..reconciling.reconciler import Reconciler
from ..store import Store
from .limits import Limits
from .requests import LONGEST_QUERY
from .routes import Routes, application
from .scheme_routes import SchemeRoutes
from .scheme_service import SchemeService
from .site import Site
from .workers import RequestWorkers

log = logging.getLogger("kakehashi")


def serve(
    site: Site | None,
    reconciler: Reconciler | None,
    limits: Limits,
    *,
    host: str,
    port: int,
    names: Sequence[str],
    on_ready: Callable[[str], None],
) -> None:
    """Serve a store, a scheme or both, until interrupted."""
    with ExitStack() as held:
        workers, routes = RequestWorkers(limits), []
        if site:
            mapper_for(site.settings)  # An unusable vocabulary fails now, not at the first request.
            held.enter_context(Store(site.folder, read_only=True))  # No `index` may change it.
            routes += Routes(site, workers).routes()
        if reconciler:
            routes += SchemeRoutes(SchemeService(reconciler, limits.seconds)).routes()
            if not site:
                routes.append(Route("/", lambda _: RedirectResponse("reconcile")))
        listener = held.enter_context(_listen(host, port))
        address, port = listener.getsockname()[:2]
        own = f"[{address}]" if ":" in address else address
        is_local = ipaddress.ip_address(address).is_loopback
        if not is_local:
            log.warning(
                "anyone who can reach %s can read the whole %s", own, "store" if site else "scheme"
            )
        # A web page could give its own name our address (DNS rebinding), and read the answers.
        allowed = [own, host, "localhost", "127.0.0.1", *names] if is_local or names else ["*"]
        config = uvicorn.Config(
            application(routes, allowed, has_pages=site is not None),
            log_level="warning",
            timeout_graceful_shutdown=5,
            h11_max_incomplete_event_size=LONGEST_QUERY,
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
