import os
import shutil
from os import readlink
from os.path import islink

from salt.exceptions import CommandNotFoundError

_USUAL_FOLDERS = ["/sbin", "/bin", "/usr/sbin", "/usr/bin", "/usr/local/sbin", "/usr/local/bin"]


def which(exe=None):
    return shutil.which(exe, path=os.pathsep.join(os.get_exec_path() + _USUAL_FOLDERS)) if exe else None


def which_bin(exes):
    return next(filter(None, map(which, [exes] if isinstance(exes, str) else exes or ())), None)


def check_or_die(command):
    if not which(command):
        raise CommandNotFoundError("{} is not installed".format(command))


def join(*parts):
    """Unlike `os.path.join`, it takes a later absolute part as relative."""
    return os.path.normpath(os.path.join(parts[0], *(part.lstrip("/") for part in parts[1:]))) if parts else ""


def os_walk(top, *args, **kwargs):
    return os.walk(top, *args, **kwargs)


def expand(path):
    return os.path.abspath(os.path.expanduser(os.path.expandvars(path)))
