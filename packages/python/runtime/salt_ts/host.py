"""Asks salt-ts for something, and keeps the two processes' environments alike."""

import json
import os

from salt_ts import codec
from salt_ts.channel import CHANNEL

_agreed = {"text": None, "environment": dict(os.environ)}


def _for_python(text):
    """Python's locale may not be UTF-8."""
    return os.fsdecode(text.encode(errors="replace"))


def _for_salt(text):
    return text and os.fsencode(text).decode(errors="replace")


def follow_environment(text):
    """Takes up what `environ.setenv` did."""
    if text != _agreed["text"]:
        wanted = {_for_python(name): _for_python(value) for name, value in json.loads(text).items()}
        for name in set(os.environ) - set(wanted):
            del os.environ[name]
        os.environ.update(wanted)
        _agreed.update(text=text, environment=wanted)


def changed_environment():
    """What the tree's code did to `os.environ`, which the commands that it has salt-ts run must see."""
    before, now = _agreed["environment"], dict(os.environ)
    _agreed["environment"] = now
    changed = [name for name in set(before) | set(now) if before.get(name) != now.get(name)]
    return {_for_salt(name): _for_salt(now.get(name)) for name in changed}


def ask(op, **body):
    reply = CHANNEL.ask(op, body, environmentChanges=changed_environment())
    follow_environment(reply["environment"])
    if "error" not in reply:
        return codec.decode(reply["value"])
    from salt import exceptions

    is_misuse = reply["code"].endswith("-argument")
    raise (exceptions.SaltInvocationError if is_misuse else exceptions.CommandExecutionError)(reply["error"])
