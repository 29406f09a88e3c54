import copy
from collections import OrderedDict
from collections.abc import Mapping

from salt.exceptions import SaltInvocationError


def update(dest, upd, recursive_update=True, merge_lists=False):
    if not (isinstance(dest, Mapping) and isinstance(upd, Mapping)):
        raise TypeError("only a dict can update a dict")
    for key, new in list(upd.items()):
        old = dest.get(key) if recursive_update else None
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            new = update(old, new, merge_lists=merge_lists)
        elif merge_lists and isinstance(old, list) and isinstance(new, list):
            new = old + [item for item in new if item not in old]
        dest[key] = new
    return dest


def merge_recurse(obj_a, obj_b, merge_lists=False):
    return update(copy.deepcopy(obj_a), obj_b, merge_lists=merge_lists)


def merge_overwrite(obj_a, obj_b, merge_lists=False):
    return merge_recurse({key: obj_b.get(key, value) for key, value in obj_a.items()}, obj_b, merge_lists)


def merge_list(obj_a, obj_b):
    return {key: [value, obj_b[key]] if key in obj_b else value for key, value in obj_a.items()}


def merge(obj_a, obj_b, strategy="smart", renderer="yaml", merge_lists=False):
    if strategy == "list":
        return merge_list(obj_a, obj_b)
    if strategy == "aggregate" or (strategy == "smart" and "yamlex" in renderer):
        from salt_ts.functions import call_built_in

        return call_built_in("slsutil.merge", obj_a, obj_b, strategy="aggregate")
    return (merge_overwrite if strategy == "overwrite" else merge_recurse)(
        obj_a, obj_b, merge_lists and strategy != "none"
    )


def _descend(node, parts, ordered):
    for part in parts:
        if not isinstance(node.get(part), dict):
            node[part] = OrderedDict() if ordered else {}
        node = node[part]
    return node


def _holder(in_dict, keys, delimiter, ordered):
    *parents, last = keys.split(delimiter)
    return _descend(in_dict, parents, ordered), last


def ensure_dict_key(in_dict, keys, delimiter=":", ordered_dict=False):
    _descend(in_dict, keys.split(delimiter), ordered_dict)
    return in_dict


def set_dict_key_value(in_dict, keys, value, delimiter=":", ordered_dict=False):
    holder, key = _holder(in_dict, keys, delimiter, ordered_dict)
    holder[key] = value
    return in_dict


def _change(method, in_dict, keys, value, delimiter, ordered):
    holder, key = _holder(in_dict, keys, delimiter, ordered)
    if holder.get(key) is None:
        holder[key] = (OrderedDict() if ordered else {}) if method == "update" else []
    try:
        getattr(holder[key], method)(value)
    except (AttributeError, TypeError, ValueError):
        kinds = type(holder[key]).__name__, keys, type(value).__name__
        raise SaltInvocationError("cannot {} the {} at {} with this {}".format(method, *kinds)) from None
    return in_dict


def update_dict_key_value(in_dict, keys, value, delimiter=":", ordered_dict=False):
    return _change("update", in_dict, keys, value, delimiter, ordered_dict)


def append_dict_key_value(in_dict, keys, value, delimiter=":", ordered_dict=False):
    return _change("append", in_dict, keys, value, delimiter, ordered_dict)


def extend_dict_key_value(in_dict, keys, value, delimiter=":", ordered_dict=False):
    return _change("extend", in_dict, keys, value, delimiter, ordered_dict)
