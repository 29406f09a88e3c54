from collections.abc import Mapping

_STEP = "    "


def _lines(data):
    if isinstance(data, Mapping):
        keys = data if type(data) is not dict else sorted(data, key=str)
        return ["-" * 10] + [
            line for key in keys for line in ["{}:".format(key)] + [_STEP + one for one in _lines(data[key])]
        ]
    if not isinstance(data, (list, tuple)):
        return str(data).splitlines()
    lines = []
    for item in data:
        inner = _lines(item)
        if isinstance(item, (Mapping, list, tuple)):
            lines += ["|_"] + ["  " + line for line in inner]
        else:
            lines += [("  " if at else "- ") + line for at, line in enumerate(inner)]
    return lines


def output(ret, **_kwargs):
    return "\n".join(_lines(ret)[1:] if isinstance(ret, Mapping) else _lines(ret))
