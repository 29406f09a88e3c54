import os
import re
import subprocess

from salt.utils.path import which

_FIRST_WITH_SCOPES = 205


def booted(context=None):
    return os.path.exists("/run/systemd/system")


def offline(context=None):
    return not booted() and which("systemctl") is not None


def version(context=None):
    if not which("systemctl"):
        return None
    found = re.search(rb"\d+", subprocess.run([which("systemctl"), "--version"], stdout=subprocess.PIPE).stdout)
    return found and int(found.group())


def has_scope(context=None):
    return booted() and (version() or 0) >= _FIRST_WITH_SCOPES
