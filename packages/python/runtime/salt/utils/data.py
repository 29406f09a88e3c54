import contextlib
import copy
import logging
from collections.abc import Iterable, Mapping

from salt.utils import stringutils, yaml

log = logging.getLogger(__name__)

_ABSENT = object()
_WORDS = dict(true=True, yes=True, on=True, false=False, no=False, off=False, null=None, none=None)


def compare_dicts(old=None, new=None):
    old, new = old or {}, new or {}
    differing = [key for key in {**old, **new} if old.get(key, _ABSENT) != new.get(key, _ABSENT)]
    return {key: {"old": old.get(key, ""), "new": new.get(key, "")} for key in differing}


def compare_lists(old=None, new=None):
    old, new = old or [], new or []
    sides = {"new": [one for one in new if one not in old], "old": [one for one in old if one not in new]}
    return {side: items for side, items in sides.items() if items}


def _map_leaves(data, convert, keeps_dicts, keeps_tuples):
    def walk(node):
        if isinstance(node, Mapping):
            pairs = [
                (tuple(map(walk, key)) if isinstance(key, tuple) else walk(key), walk(item))
                for key, item in node.items()
            ]
            return (type(node) if keeps_dicts else dict)(pairs)
        if isinstance(node, (list, tuple)):
            return (tuple if keeps_tuples and isinstance(node, tuple) else list)(map(walk, node))
        return convert(node)

    return walk(data)


def _recoder(kind, method, encoding, errors, keep):
    def convert(leaf):
        try:
            return getattr(leaf, method)(encoding or "utf-8", errors) if isinstance(leaf, kind) else leaf
        except UnicodeError:
            if keep:
                return leaf
            raise

    return convert


def decode(
    data,
    encoding=None,
    errors="strict",
    keep=False,
    normalize=False,
    preserve_dict_class=False,
    preserve_tuples=False,
    to_str=False,
):
    recode = _recoder((bytes, bytearray), "decode", encoding, errors, keep)

    def convert(leaf):
        leaf = recode(leaf)
        return stringutils.to_unicode(leaf, normalize=normalize) if isinstance(leaf, str) else leaf

    return _map_leaves(data, convert, preserve_dict_class, preserve_tuples)


def encode(data, encoding=None, errors="strict", keep=False, preserve_dict_class=False, preserve_tuples=False):
    return _map_leaves(data, _recoder(str, "encode", encoding, errors, keep), preserve_dict_class, preserve_tuples)


decode_dict = decode_list = decode
encode_dict = encode_list = encode


def exactly_n(iterable, amount=1):
    return sum(1 for item in iterable if item) == amount


def exactly_one(iterable):
    return exactly_n(iterable)


def _scalar(key):
    """A key is written as text, though the data may have a number, a truth value or None."""
    return _WORDS.get(key.lower(), stringutils.to_num(key)) if isinstance(key, str) else key


def _step(node, key):
    if isinstance(node, Mapping):
        return node[key] if key in node else node.get(_scalar(key), _ABSENT)
    if not isinstance(node, list):
        return _ABSENT
    index = _scalar(key) if type(_scalar(key)) is int else key
    for item in node:
        if isinstance(item, Mapping) and index in item:
            return item[index]
    return node[index] if type(index) is int and -len(node) <= index < len(node) else _ABSENT


def traverse_dict_and_list(data, key, default=None, delimiter=":"):
    for part in key if isinstance(key, (list, tuple)) else str(key).split(delimiter):
        data = _step(data, part)
    return default if data is _ABSENT else data


def traverse_dict(data, key, default=None, delimiter=":"):
    for part in key.split(delimiter):
        data = data.get(part, _ABSENT) if isinstance(data, Mapping) else _ABSENT
    return default if data is _ABSENT else data


def is_true(value=None):
    if isinstance(value, str):
        number = stringutils.to_num(value)
        return value.lower() == "true" if isinstance(number, str) else number > 0
    return value >= 1 if isinstance(value, (int, float)) else bool(value)


def is_list(value):
    return isinstance(value, list)


def is_iter(thing, ignore=(str,)):
    return isinstance(thing, Iterable) and not (ignore and isinstance(thing, ignore))


def is_dictlist(data):
    return isinstance(data, list) and all(isinstance(item, dict) and len(item) == 1 for item in data)


def repack_dictlist(data, strict=False, recurse=False, key_cb=None, val_cb=None):
    if isinstance(data, str):
        with contextlib.suppress(yaml.YAMLError):
            data = yaml.safe_load(data)
    if not isinstance(data, list) or any(len(item) != 1 if isinstance(item, dict) else is_iter(item) for item in data):
        log.error("repack_dictlist needs a list of names and of dicts with one key")
        return {}
    packed = {}
    for item in data:
        if not isinstance(item, dict):
            packed[key_cb(item) if key_cb else item] = None
            continue
        ((key, value),) = item.items()
        if recurse and is_dictlist(value):
            value = repack_dictlist(value, recurse=True)
        elif val_cb:
            value = val_cb(key, value)
        packed[key_cb(key) if key_cb else key] = value
    return packed


def sorted_ignorecase(to_sort):
    return sorted(to_sort, key=str.lower)


def stringify(data):
    return [str(item) for item in data]


def flatten(data, levels=None, preserve_nulls=False):
    flat = []
    for item in data if is_iter(data) else [data]:
        if is_iter(item) and not isinstance(item, Mapping) and (levels is None or levels > 0):
            flat += flatten(item, None if levels is None else levels - 1, preserve_nulls)
        elif preserve_nulls or item not in (None, "None", "null"):
            flat.append(item)
    return flat


def filter_falsey(data, recurse_depth=None, ignore_types=()):
    def inner(item):
        return filter_falsey(item, recurse_depth - 1, ignore_types) if recurse_depth else item

    def stays(item):
        return item or type(item) in ignore_types

    if isinstance(data, dict):
        pairs = [(key, inner(item)) for key, item in data.items()]
        return type(data)(pair for pair in pairs if stays(pair[1]))
    return type(data)(filter(stays, map(inner, data))) if is_iter(data) else data


def recursive_diff(old, new, ignore_keys=None, ignore_order=False, ignore_missing_keys=False):
    """What is left of each side once all that they share is taken out."""

    def differ(one, other):
        return recursive_diff(one, other, ignore_keys, ignore_order, ignore_missing_keys)

    if isinstance(old, Mapping) and isinstance(new, Mapping):
        left, right = {}, {}
        for key in {**old, **new}:
            if key in (ignore_keys or ()):
                continue
            if key in old and key in new:
                found = differ(old[key], new[key])
                if found:
                    left[key], right[key] = found["old"], found["new"]
            elif key in new:
                right[key] = new[key]
            elif not ignore_missing_keys:
                left[key] = old[key]
    elif isinstance(old, set) and isinstance(new, set):
        left, right = old - new, new - old
    elif is_iter(old) and is_iter(new):
        old, new = list(old), list(new)
        if ignore_order:
            left, right = [], new
            for item in old:
                same = next((at for at, other in enumerate(right) if not differ(item, other)), None)
                if same is None:
                    left.append(item)
                else:
                    del right[same]
        else:
            found = [one for one in map(differ, old, new) if one]
            left, right = (
                [one["old"] for one in found] + old[len(new) :],
                [one["new"] for one in found] + new[len(old) :],
            )
    else:
        return {} if old == new else {"old": old, "new": new}
    return copy.deepcopy({"old": left, "new": right}) if left or right else {}
