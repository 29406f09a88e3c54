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


class Options:
    """`__opts__` is one real dict, since trees copy and serialize it."""

    def __init__(self):
        self.current = {}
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
