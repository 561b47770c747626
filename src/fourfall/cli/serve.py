"""`fourfall serve`: the web page, and rooms for people on different networks."""

import errno
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from fourfall._support.folders import folder
from fourfall.cli.output import note
from fourfall.net.protocol import ROOMS_PER_MINUTE

if TYPE_CHECKING:
    from fourfall.net.server.web import Server

LOOPBACK, USUAL_PORT, HIGHEST_PORT = "127.0.0.1", 8044, 65_535
SWITCH_SECONDS = 0.0002  # Each step of a write waits this long for a busy loop to let it run.
WANTED_SOCKETS = (65_536, 10_240)  # A Mac refuses the first.


@click.command("serve")
@click.option(
    "--host",
    default=LOOPBACK,
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets other machines in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, HIGHEST_PORT),
    default=USUAL_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--rooms-per-minute",
    type=click.IntRange(1),
    default=ROOMS_PER_MINUTE,
    show_default=True,
    help="How many games one address may start in a minute.",
)
@click.option("--behind-proxy", is_flag=True, help="Trust a proxy's X-Forwarded headers.")
def command(host: str, port: int, rooms_per_minute: int, behind_proxy: bool) -> None:
    """Serve Connect Four to browsers, and hold friends' games."""
    import asyncio
    import logging

    from fourfall.net.server.log import log
    from fourfall.net.server.web import Server

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    _allow_many_sockets()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        database = folder("data") / "rooms.sqlite"
        server = Server(database, rooms_per_minute=rooms_per_minute, is_behind_proxy=behind_proxy)
        asyncio.run(_serve(server, host, port))
    finally:
        log.removeHandler(handler)


async def _serve(server: "Server", host: str, port: int) -> None:
    import asyncio

    from fourfall.net.server.log import Throttle

    asyncio.get_running_loop().set_exception_handler(Throttle().on_loop_error)
    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such signal.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    try:
        port = await server.start(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ValueError(f"port {port} is in use. Choose another with --port") from None
        is_system_error = error.errno in errno.errorcode
        cause = os.strerror(error.errno or 0) if is_system_error else error.strerror or error
        raise ValueError(f"cannot listen on {host}, port {port}: {cause}") from None
    try:
        print(f"Serving on http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
        if host == LOOPBACK:
            note("Only this machine can reach it. To let others in, add --host 0.0.0.0")
        await stopping.wait()
    finally:
        await server.stop()


def _allow_many_sockets() -> None:
    """Many systems start a program with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, *WANTED_SOCKETS):
            with suppress(ValueError, OSError):
                if wanted > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    break
