import contextlib
import fcntl
import os
import re
import shutil
import stat
import tempfile
import urllib.parse

from salt.utils import stringutils


def fopen(file, mode="r", *args, **kwargs):
    if file in (0, 1, 2):
        raise TypeError("a standard stream cannot be opened as a file")
    if kwargs.pop("binary", False) and "b" not in mode:
        mode = mode.replace("t", "") + "b"
    if "b" not in mode and len(args) < 2:
        kwargs.setdefault("encoding", "utf-8")
        # Line ends are read as they are.
        kwargs.setdefault("newline", "")
    return open(file, mode, *args, **kwargs)


@contextlib.contextmanager
def flopen(file, mode="r", *args, **kwargs):
    """Holds a lock on the file, which is emptied only once the lock is had."""

    def without_emptying(path, flags):
        return os.open(path, flags & ~os.O_TRUNC, 0o666)

    with fopen(file, mode, *args, opener=without_emptying, **kwargs) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX if set(mode) & set("wax+") else fcntl.LOCK_SH)
        if "w" in mode:
            handle.truncate(0)
        yield handle


@contextlib.contextmanager
def fpopen(*args, uid=-1, gid=-1, mode=None, **kwargs):
    with fopen(*args, **kwargs) as handle:
        if (uid, gid) != (-1, -1):
            os.fchown(handle.fileno(), uid, gid)
        if mode is not None:
            os.fchmod(handle.fileno(), stat.S_IMODE(mode))
        yield handle


def mkstemp(*args, close_fd=True, **kwargs):
    if len(args) < 2:
        kwargs.setdefault("prefix", "__salt.tmp.")
    descriptor, path = tempfile.mkstemp(*args, **kwargs)
    if not close_fd:
        return descriptor, path
    os.close(descriptor)
    return path


def get_umask():
    mask = os.umask(0o077)
    os.umask(mask)
    return mask


@contextlib.contextmanager
def set_umask(mask):
    before = get_umask() if mask is None else os.umask(mask)
    try:
        yield
    finally:
        os.umask(before)


def rename(src, dst):
    os.replace(src, dst)


def remove(path):
    with contextlib.suppress(FileNotFoundError):
        os.remove(path)


def safe_rm(tgt):
    with contextlib.suppress(OSError):
        os.remove(tgt)


def rm_rf(path):
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    else:
        os.remove(path)


def is_empty(filename):
    return os.path.exists(filename) and os.path.getsize(filename) == 0


def is_binary(path):
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as handle:
        return stringutils.is_binary(handle.read(2048))


def safe_filename_leaf(file_basename):
    return re.sub(r'[\\:/*?"<>|]', lambda found: urllib.parse.quote(found.group(), safe=""), file_basename)


def st_mode_to_octal(mode):
    return "{:04o}".format(stat.S_IMODE(mode)) if isinstance(mode, int) else ""


def normalize_mode(mode):
    return None if mode is None else str(mode).strip("\"'").replace("0o", "").lstrip("0").zfill(4)
