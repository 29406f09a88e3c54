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


def _unshared(mine, other):
    rest = {}
    for key, value in mine.items():
        if key not in other or other[key] != value:
            both_dicts = isinstance(value, Mapping) and isinstance(other.get(key), Mapping)
            rest[key] = _unshared(value, other[key]) if both_dicts else value
    return rest


def deep_diff(old, new, ignore=None):
    old, new = ({key: value for key, value in (one or {}).items() if key not in (ignore or ())} for one in (old, new))
    sides = {"old": _unshared(old, new), "new": _unshared(new, old)}
    return {side: rest for side, rest in sides.items() if rest}
