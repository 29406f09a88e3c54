"""The globals that Salt gives a tree's code. Each shows what belongs to the request that is being answered."""

import copy
import json
from collections import OrderedDict
from collections.abc import MutableMapping

from salt_ts import codec, host
from salt_ts.channel import CHANNEL
from salt_ts.functions import SALT, STATES, UTILS


class Fetched:
    """Data that is fetched once for each request that reads it. Its run keeps it, with any edits, while salt-ts's is the same."""

    def __init__(self, name):
        self._name = name
        self._origin = None
        self._value = None

    def value(self):
        fetched = CHANNEL.open[-1].setdefault("fetched", {})
        if self._name not in fetched:
            text = host.ask("data", name=self._name)
            origin = CHANNEL.open[-1]["run"], text
            if origin != self._origin:
                self._origin, self._value = origin, codec.decode(json.loads(text))
            fetched[self._name] = self._value
        return fetched[self._name]

    def __getitem__(self, key):
        return self.value()[key]

    def __iter__(self):
        return iter(self.value())

    def __len__(self):
        return len(self.value())

    def __contains__(self, key):
        return key in self.value()

    def __repr__(self):
        return repr(self.value())

    def __copy__(self):
        return copy.copy(self.value())

    def __deepcopy__(self, memo):
        return copy.deepcopy(self.value(), memo)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.value(), name)


class FetchedDict(Fetched, MutableMapping):
    def __setitem__(self, key, item):
        self.value()[key] = item

    def __delitem__(self, key):
        del self.value()[key]


class RunContext(FetchedDict):
    """`__context__`. Each run has its own, and only the latest runs' are kept."""

    MOST_RUNS = 256

    def __init__(self):
        self._lasting = {}
        self._by_run = OrderedDict()

    def value(self):
        run = CHANNEL.open[-1]["run"] if CHANNEL.open else 0
        if run == 0:
            return self._lasting
        found = self._by_run.setdefault(run, {})
        if len(self._by_run) > self.MOST_RUNS:
            self._by_run.popitem(last=False)
        return found


class OptionsDict(dict):
    """Salt keeps the grains and the pillar among the options. Here they are fetched only for code that asks by name."""

    def _is_fetched(self, key):
        # While the grains are gathered, that option is still the config's.
        if key == "grains":
            return bool(CHANNEL.open) and CHANNEL.open[-1]["op"] != "grains"
        return key == "pillar" and not super().__contains__(key)

    def __getitem__(self, key):
        return COMMON["__{}__".format(key)].value() if self._is_fetched(key) else super().__getitem__(key)

    def __contains__(self, key):
        return self._is_fetched(key) or super().__contains__(key)

    def get(self, key, default=None):
        return self[key] if key in self else default

    def __reduce_ex__(self, _protocol):
        """A copy is a plain dict."""
        return dict, (dict(self),)


class Options:
    """`__opts__` is one real dict, since trees copy and serialize it."""

    def __init__(self):
        self.current = OptionsDict()
        self._origin = None
        self._test = False

    def follow(self, run, text):
        """Edits last for the run, except that one state's edit of `test` must not decide for the next."""
        if (run, text) != self._origin:
            given = codec.decode(json.loads(text))
            self.restore(((run, text), given.get("test", False), given))
        self.current["test"] = self._test

    def saved(self):
        return self._origin, self._test, dict(self.current)

    def restore(self, saved):
        self._origin, self._test, options = saved
        self.current.clear()
        self.current.update(options)


OPTIONS = Options()

COMMON = {
    "__salt__": SALT,
    "__utils__": UTILS,
    "__opts__": OPTIONS.current,
    "__grains__": FetchedDict("grains"),
    "__pillar__": FetchedDict("pillar"),
    "__context__": RunContext(),
    "__proxy__": {},
}

OF_STATES = {
    "__states__": STATES,
    "__low__": FetchedDict("low"),
    "__running__": FetchedDict("running"),
    "__lowstate__": Fetched("lowstate"),
}
