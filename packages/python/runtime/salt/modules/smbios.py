"""What the firmware says of the machine, through dmidecode."""

import re

from salt.exceptions import CommandExecutionError
from salt.utils.path import which
from salt_ts.functions import call_built_in

_PLACEHOLDER = re.compile(r"to be filled|not (specified|present|available|provided)|^(none|unknown|[0-]*)$", re.I)


def _dmidecode(*words):
    if not which("dmidecode"):
        raise CommandExecutionError("dmidecode is not installed")
    return call_built_in("cmd.run_stdout", ["dmidecode", *words], output_loglevel="quiet")


def get(string, clean=True):
    value = "\n".join(line for line in _dmidecode("-s", string).splitlines() if not line.startswith("#")).strip()
    return None if value.startswith("/dev/mem") or (clean and _PLACEHOLDER.search(value)) else value


def records(rec_type=None, fields=None, clean=True):
    text = _dmidecode() if rec_type is None else _dmidecode("-t", str(rec_type))
    found = []
    for handle, kind, description, body in re.findall(
        r"^Handle (\S+), DMI type (\d+).*\n(.+)\n((?:\t.*\n?)*)", text, re.M
    ):
        data = {}
        for label, value, items in re.findall(r"^\t([^\t:]+):(.*)\n?((?:\t\t.*\n?)*)", body, re.M):
            key, value = label.lower().replace(" ", "_"), value.strip()
            if (fields is None or key in fields) and (items or not (clean and _PLACEHOLDER.search(value))):
                data[key] = [item.strip() for item in items.splitlines()] or (int(value) if value.isdigit() else value)
        if data or not clean:
            found.append({"handle": handle, "description": description, "type": int(kind), "data": data})
    return found
