import contextlib
import os
import tempfile


class _Replacement:
    """Takes the place of the file when it is closed, with that file's owner and mode."""

    def __init__(self, filename, mode):
        self._target = filename
        folder = os.path.dirname(os.path.abspath(filename))
        encoding = None if "b" in mode else "utf-8"
        self._file = tempfile.NamedTemporaryFile(mode, encoding=encoding, dir=folder, prefix=".", delete=False)

    def __getattr__(self, name):
        return getattr(self._file, name)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self._file.close()
            os.remove(self._file.name)
        else:
            self.close()

    def close(self):
        if self._file.closed:
            return
        self._file.close()
        with contextlib.suppress(FileNotFoundError):
            old = os.stat(self._target)
            os.chown(self._file.name, old.st_uid, old.st_gid)
            os.chmod(self._file.name, old.st_mode)
        os.replace(self._file.name, self._target)


def atomic_open(filename, mode="w"):
    if "w" not in mode:
        raise TypeError("an atomic file can only be written anew")
    return _Replacement(filename, mode)
