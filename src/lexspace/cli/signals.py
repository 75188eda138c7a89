"""Stopping promptly and cleanly on Ctrl-C, a kill or a closed terminal."""

import os
import signal
import socket
import sys
import threading
import time
from types import FrameType

from lexspace.io.output import unfinished

_GRACE_SECONDS = 1.2
_SHOW_CURSOR = b"\x1b[?25h\n"
_KILLS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGXCPU")]


def stop_on_signals() -> None:
    """Leave by an exception if the main thread can, and from a watching thread if it cannot.

    Python handles a signal only between calls, and one sort of a large graph takes seconds.
    """
    for number in _KILLS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _leave)
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())
    threading.Thread(target=_watch, args=(receiver,), daemon=True).start()


def _leave(number: int, frame: FrameType | None) -> None:
    # A closing terminal sends two signals, and the second must not interrupt the clean-up.
    for each in _KILLS:
        signal.signal(each, lambda number, frame: None)
    sys.exit(128 + number)


def _watch(receiver: socket.socket) -> None:
    while (number := receiver.recv(1)[0]) not in (signal.SIGINT, *_KILLS):
        pass
    time.sleep(_GRACE_SECONDS)
    for partial in list(unfinished):
        partial.unlink(missing_ok=True)
    if os.isatty(2):  # a progress bar may have hidden it
        os.write(2, _SHOW_CURSOR)
    os._exit(128 + number)
