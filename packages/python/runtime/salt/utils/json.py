import json
from json import load, loads


def dumps(obj, **kwargs):
    return json.dumps(obj, **dict({"ensure_ascii": False}, **kwargs))


def dump(obj, fp, **kwargs):
    fp.write(dumps(obj, **kwargs))


def import_json():
    return json


def find_json(raw):
    """The first list or dict that starts a line of a program's output."""
    offset = 0
    for line in raw.splitlines(True):
        if line.lstrip().startswith(("{", "[")):
            try:
                return json.JSONDecoder().raw_decode(raw[offset:].lstrip())[0]
            except ValueError:
                pass
        offset += len(line)
    raise ValueError("the text holds no JSON")
