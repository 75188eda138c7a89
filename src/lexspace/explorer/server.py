"""`explore`: the page, served on this machine only."""

import os
import secrets
import socket
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Unpack

from platformdirs import user_cache_path

from lexspace.api.calls import public
from lexspace.api.sources import VectorSets, open_lexicons, open_vectors, own_lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.explorer.answers import Explorer
from lexspace.explorer.options import ExploreOptions
from lexspace.io.vectors.names import named_sources
from lexspace.runtime.errors import ResourceError
from lexspace.runtime.imports import import_extra
from lexspace.runtime.messages import option
from lexspace.runtime.progress import track

HOST = "127.0.0.1"


@public
def explore(vectors: VectorSets, **options: Unpack[ExploreOptions]) -> None:
    """Serve the explorer on 127.0.0.1 until Ctrl-C, and print its address, which has a token.

    `vectors` is one set, a list or a dict by name.
    """
    for module in ("starlette", "uvicorn"):
        import_extra(module, "explore")
    _listen(options["port"]).close()  # fail now, not after loading, if the port is taken
    sets = {name: open_vectors(each, options) for name, each in named_sources(vectors).items()}
    given = options["lexicon"]
    if given is None:
        given = (
            list(dict.fromkeys(name for each in sets.values() for name in own_lexicon(each)))
            or None
        )
    lexicon = None if given is None else merge_lexicons(open_lexicons([given], options))
    with track("Indexing"):
        explorer = Explorer(sets, lexicon)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        address = stack.enter_context(serving(explorer, options["port"]))
        print(f"Exploring at {address} (Ctrl-C to stop)", flush=True)
        if options["browser"]:
            with suppress(OSError):  # with no temporary folder, the printed address must do
                page = stack.enter_context(forwarding_page(address))
                threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        while True:
            time.sleep(60)


@contextmanager
def forwarding_page(address: str) -> Iterator[str]:
    """A private file that leads to `address`: any user can read a browser's command line."""
    with tempfile.TemporaryDirectory(prefix="lexspace-") as folder:
        page = Path(folder, "explore.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={address}">')
        yield page.as_uri()


def _swap_token(port: int, token: str) -> str:
    """Keep this run's token in a private file, and give that of the last run on the port."""
    path, previous = user_cache_path("lexspace") / "explorer" / str(port), ""
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        previous = path.read_text("ascii", "ignore")
        path.write_text(token)
    return previous


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise ResourceError(
            f"cannot listen on port {port} ({os.strerror(error.errno or 0)}): "
            f"choose another with {option('port')}, or {option('port', 0)} for any that is free"
        ) from error


@contextmanager
def serving(explorer: Explorer, port: int = 0) -> Iterator[str]:
    """Serve within the block, and yield the address.

    The server has its own thread, so it also runs beside a notebook's event loop.
    """
    import uvicorn

    from lexspace.explorer.app import create_app

    listener, token = _listen(port), f"token-{secrets.token_hex(16)}"
    # Accepted connections inherit this. Without it, small answers wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(explorer, token, _swap_token(port, token) if port else ""),
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    address = f"http://{HOST}:{listener.getsockname()[1]}/{token}/"
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
