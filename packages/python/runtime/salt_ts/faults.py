"""An exception as data."""

import traceback

from salt_ts.importer import OWN_FILE


def describe(error):
    frames = [
        [frame.f_code.co_filename, line]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith((OWN_FILE, "<frozen"))
    ]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        frames.append([error.filename, error.lineno or 1])
        message = error.msg
    return {
        "types": [one.__name__ for one in type(error).__mro__],
        "message": message,
        "frames": frames,
        "module": error.name if isinstance(error, ImportError) else None,
    }
