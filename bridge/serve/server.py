"""The HTTP server: its socket, and the host names that it answers to."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn

from ..extract.errors import UsageError
from ..mapping.mapper import mapper_for
from ..store import Store
from .limits import Limits
from .routes import LONGEST_QUERY, Routes
from .site import Site
from .workers import RequestWorkers

log = logging.getLogger("kakehashi")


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
            Routes(site, workers).app(allowed),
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
