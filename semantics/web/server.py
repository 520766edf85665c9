"""Listen on a port, and run the application there."""

import socket
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from semantics.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    """Bound before anything is loaded, so that a port in use is reported at once."""
    if not 0 <= port <= 65535:
        raise InputError(f"the port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; try another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_public(listener: socket.socket) -> bool:
    return not ip_address(listener.getsockname()[0]).is_loopback


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
    return uvicorn.Server(config)
