"""Stopping promptly and cleanly on Ctrl-C or a kill."""

import os
import signal
import socket
import sys
import threading
import time

from lexspace.io.output import unfinished

_GRACE_SECONDS = 1.2
_SHOW_CURSOR = b"\x1b[?25h\n"


def stop_on_signals() -> None:
    """Leave by an exception if the main thread can, and from a watching thread if it cannot.

    Python handles a signal only between calls, and one sort of a large graph takes seconds.
    """
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())
    threading.Thread(target=_watch, args=(receiver,), daemon=True).start()


def _watch(receiver: socket.socket) -> None:
    while (number := receiver.recv(1)[0]) not in (signal.SIGINT, signal.SIGTERM):
        pass
    time.sleep(_GRACE_SECONDS)
    for partial in list(unfinished):
        partial.unlink(missing_ok=True)
    if os.isatty(2):  # a progress bar may have hidden it
        os.write(2, _SHOW_CURSOR)
    os._exit(128 + number)
