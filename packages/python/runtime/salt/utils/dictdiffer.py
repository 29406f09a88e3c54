from collections.abc import Mapping


class DictDiffer:
    def __init__(self, current_dict, past_dict):
        self.current_dict, self.past_dict = current_dict, past_dict

    def added(self):
        return set(self.current_dict) - set(self.past_dict)

    def removed(self):
        return set(self.past_dict) - set(self.current_dict)

    def unchanged(self):
        return {
            key for key, value in self.current_dict.items() if key in self.past_dict and self.past_dict[key] == value
        }

    def changed(self):
        return set(self.current_dict) - self.added() - self.unchanged()


def diff(current_dict, past_dict):
    return DictDiffer(current_dict, past_dict)


def _unshared(mine, other, ignore):
    rest = {}
    for key, value in mine.items():
        if key not in ignore and (key not in other or other[key] != value):
            if not (isinstance(value, Mapping) and isinstance(other.get(key), Mapping)):
                rest[key] = value
            elif deep_diff(value, other[key], ignore):
                rest[key] = _unshared(value, other[key], ignore)
    return rest


def deep_diff(old, new, ignore=None):
    old, new, ignore = old or {}, new or {}, ignore or ()
    sides = {"old": _unshared(old, new, ignore), "new": _unshared(new, old, ignore)}
    return {side: rest for side, rest in sides.items() if rest}


class RecursiveDictDiffer(DictDiffer):
    NONE_VALUE = "<_null_>"

    def __init__(self, past_dict, current_dict, ignore_missing_keys):
        super().__init__(current_dict, past_dict)
        self._leaves = list(self._differences(past_dict, current_dict, ignore_missing_keys, ()))

    def _differences(self, past, current, ignores_missing, path):
        for key in current if ignores_missing else {**current, **past}:
            old, new = past.get(key, self.NONE_VALUE), current.get(key, self.NONE_VALUE)
            if isinstance(old, Mapping) and isinstance(new, Mapping):
                yield from self._differences(old, new, ignores_missing, path + (key,))
            elif old != new:
                yield path + (key,), old, new

    def _tree(self, leaf_of):
        tree = {}
        for path, old, new in self._leaves:
            node = tree
            for key in path[:-1]:
                node = node.setdefault(key, {})
            node[path[-1]] = leaf_of(old, new)
        return tree

    def _paths(self, lacks_old, lacks_new):
        return sorted(
            ".".join(map(str, path))
            for path, old, new in self._leaves
            if (old == self.NONE_VALUE, new == self.NONE_VALUE) == (lacks_old, lacks_new)
        )

    diffs = property(lambda self: self._tree(lambda old, new: {"new": new, "old": old}))
    old_values = property(lambda self: self._tree(lambda old, new: old))
    new_values = property(lambda self: self._tree(lambda old, new: new))

    def added(self):
        return self._paths(True, False)

    def removed(self):
        return self._paths(False, True)

    def changed(self):
        return self._paths(False, False)

    def unchanged(self):
        return sorted(_equal_paths(self.past_dict, self.current_dict, ""))


def _equal_paths(past, current, prefix):
    for key, new in current.items():
        old = past.get(key, RecursiveDictDiffer.NONE_VALUE)
        if old == new:
            yield prefix + str(key)
        elif isinstance(old, Mapping) and isinstance(new, Mapping):
            yield from _equal_paths(old, new, "{}{}.".format(prefix, key))


def recursive_diff(past_dict, current_dict, ignore_missing_keys=True):
    return RecursiveDictDiffer(past_dict, current_dict, ignore_missing_keys)
