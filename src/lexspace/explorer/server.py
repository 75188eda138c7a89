"""`explore`: the page, served on this machine only."""

import os
import socket
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from lexspace.core.vectors import Vectors
from lexspace.explorer.answers import Explorer
from lexspace.io.lexicons import load_lexicon
from lexspace.io.vectors import VectorSource, load_vectors, named_sources
from lexspace.runtime.errors import OptionError, ResourceError, import_extra
from lexspace.runtime.progress import track

HOST = "127.0.0.1"


def explore(
    vectors: VectorSource | Sequence[VectorSource] | Mapping[str, VectorSource],
    *,
    lexicon: Any = None,
    port: int = 8460,
    browser: bool = True,
    load: Callable[[VectorSource], Vectors] = load_vectors,
) -> None:
    """Serve the explorer on 127.0.0.1 until Ctrl-C, and print its address.

    `vectors` is one set, a list or a dict by name. `lexicon` adds senses and paths; vectors
    that were made from WordNet get it by default. Port 0 takes any free port.
    """
    check_can_serve(port)
    sets = {name: load(source) for name, source in named_sources(vectors).items()}
    sources = {source.name for each in sets.values() for source in each.provenance.sources}
    if lexicon is None and "wordnet" in sources:
        lexicon = "wordnet"
    lexicon = None if lexicon is None else load_lexicon(lexicon)
    with track("Indexing"):
        explorer = Explorer(sets, lexicon)
    with serving(explorer, port) as address, suppress(KeyboardInterrupt):
        print(f"Exploring at {address} (Ctrl-C to stop)", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            time.sleep(60)


def check_can_serve(port: int) -> None:
    """Fail now, not after loading, if the extra is missing or the port is taken."""
    for module in ("starlette", "uvicorn"):
        import_extra(module, "explore")
    _listen(port).close()


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise OptionError(f"port must be from 0 to 65535, not {port}")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise ResourceError(
            f"cannot listen on port {port} ({os.strerror(error.errno or 0)}): "
            "choose another with --port, or --port 0 for any that is free"
        ) from error


@contextmanager
def serving(explorer: Explorer, port: int = 0) -> Iterator[str]:
    """Serve within the block, and yield the address.

    The server has its own thread, so it also runs beside a notebook's event loop.
    """
    import uvicorn

    from lexspace.explorer.app import create_app

    listener = _listen(port)
    # Accepted connections inherit this. Without it, small answers wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(explorer),
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    address = f"http://{HOST}:{listener.getsockname()[1]}/"
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
