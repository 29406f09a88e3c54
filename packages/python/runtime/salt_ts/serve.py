"""The helper's main loop."""

import builtins
import contextlib
import logging
import os
import select
import signal
import sys
import threading
import time
import warnings

from salt_ts import dunders, faults, host, loader, requests
from salt_ts.channel import CHANNEL, DESCRIPTOR

LEVELS = [(50, "critical"), (40, "error"), (30, "warning"), (20, "info"), (10, "debug"), (0, "trace")]
SALT_LEVELS = {"profile": 15, "trace": 5, "garbage": 1}
SECONDS_TO_END = 2


class ToSalt(logging.Handler):
    def emit(self, record):
        try:
            CHANNEL.log(next(name for least, name in LEVELS if record.levelno >= least), self.format(record))
        except Exception:
            self.handleError(record)


def _take_logging():
    def method_for(level):
        return lambda self, *args, **kwargs: self.log(level, *args, **kwargs)

    for name, level in SALT_LEVELS.items():
        setattr(logging.Logger, name, method_for(level))
        setattr(logging, name.upper(), level)
    logging.root.addHandler(ToSalt())
    logging.root.setLevel(logging.TRACE)
    # Old trees are full of `"\w"`.
    warnings.simplefilter("ignore", SyntaxWarning)


def _end_with_salt():
    """Code that never returns must not outlive a salt-ts that was killed."""
    hang_up = select.poll()
    hang_up.register(DESCRIPTOR, select.POLLHUP)
    hang_up.poll()
    time.sleep(SECONDS_TO_END)
    os._exit(1)


def _answer(request):
    # The request that this one interrupts goes on with the options and the mask that its code had set.
    options, umask = dunders.OPTIONS.saved(), os.umask(request["umask"])
    CHANNEL.open.append(request)
    try:
        dunders.OPTIONS.follow(request["run"], request["opts"])
        host.follow_environment(request["environment"])
        loader.follow(**request["tree"])
        reply = {"value": requests.handle(request["op"], request["body"])}
    except (Exception, SystemExit) as error:
        reply = {"fault": faults.describe(error)}
    CHANNEL.open.pop()
    if CHANNEL.open:
        dunders.OPTIONS.restore(options)
        os.umask(umask)
    with contextlib.suppress(Exception):
        sys.stdout.flush()
    CHANNEL.send(dict(reply, re=request["id"], environmentChanges=host.changed_environment()))


def serve(reader):
    os.set_inheritable(DESCRIPTOR, False)
    # Ctrl-C reaches salt-ts too, and this process ends with it.
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=_end_with_salt, daemon=True).start()
    _take_logging()
    builtins.__salt_system_encoding__ = "utf-8"
    CHANNEL.reader, CHANNEL.answer = reader, _answer
    try:
        for request in iter(CHANNEL.receive, None):
            _answer(request)
    except ConnectionError:
        pass
