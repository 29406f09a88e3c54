"""Values as JSON. Whatever JavaScript would read back differently is a list that starts with a tag."""

import base64
from collections import OrderedDict
from collections.abc import Iterator, Mapping, MappingView, Sequence, Set

LARGEST_EXACT = 2**53 - 1


def encode(value):
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) <= LARGEST_EXACT else ["int", str(int(value))]
    if isinstance(value, float):
        return ["float", repr(float(value)).replace("inf", "Infinity").replace("nan", "NaN")]
    if isinstance(value, (bytes, bytearray, memoryview)):
        return ["bytes", base64.b64encode(value).decode()]
    if isinstance(value, Mapping):
        tag = "ordered" if isinstance(value, OrderedDict) else "dict"
        return [tag] + [encode(part) for pair in value.items() for part in pair]
    if isinstance(value, (Sequence, Set, MappingView, Iterator)):
        return ["tuple" if isinstance(value, tuple) else "list"] + [encode(item) for item in value]
    return str(value)


def decode(value):
    if not isinstance(value, list):
        return value
    return DECODERS[value[0]]([decode(item) for item in value[1:]])


def _dict(parts):
    return dict(zip(parts[::2], parts[1::2]))


DECODERS = {
    "int": lambda parts: int(parts[0]),
    "float": lambda parts: float(parts[0]),
    "bytes": lambda parts: base64.b64decode(parts[0]),
    "list": list,
    "tuple": tuple,
    "dict": _dict,
    # A plain dict keeps its order too, and more libraries take one.
    "ordered": _dict,
}
