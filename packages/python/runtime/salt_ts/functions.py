"""`__salt__`, `__states__` and `__utils__`."""

import importlib
from collections.abc import MutableMapping

from salt_ts import host
from salt_ts.importer import FINDER


def _forwarder(kind, name, only_built_in=False):
    def forward(*args, **kwargs):
        from salt_ts.dunders import OPTIONS

        # Trees set `__opts__["test"]` to try a state out.
        test = OPTIONS.current.get("test")
        return host.ask("call", kind=kind, name=name, args=args, kwargs=kwargs, builtIn=only_built_in, test=test)

    forward.__name__ = name.rpartition(".")[2]
    return forward


def call_built_in(name, *args, **kwargs):
    return _forwarder("modules", name, True)(*args, **kwargs)


def built_in(module, member):
    """What stands for a function that is imported from `salt.modules` or `salt.states`."""
    _, kind, stem = module.split(".")
    name = "{}.{}".format(stem, member)
    return _forwarder(kind, name, True) if host.ask("find", kind=kind, name=name, builtIn=True) else None


class Prefixed:
    def __init__(self, functions, module):
        self._functions, self._module = functions, module

    def __getattr__(self, name):
        try:
            return self._functions["{}.{}".format(self._module, name)]
        except KeyError as error:
            raise AttributeError(*error.args) from None


class Functions(MutableMapping):
    """A tree's own Python is called directly, so objects and exceptions pass unchanged."""

    def __init__(self, kind):
        self._kind = kind
        self._known = {}

    def forget(self):
        self._known.clear()

    def _find(self, name):
        from salt_ts import loader

        found = host.ask("find", kind=self._kind, name=name, builtIn=False)
        if isinstance(found, str):
            return loader.function_of(self._kind, found, name.partition(".")[2])
        if found:
            return _forwarder(self._kind, name)
        # A few functions exist only for Python, such as those of `pkg_resource`.
        module, _, member = "salt.{}.{}".format(self._kind, name).rpartition(".")
        provided = vars(importlib.import_module(module)).get(member) if FINDER.path_of(module) else None
        return provided if getattr(provided, "__module__", None) == module and not member.startswith("_") else None

    def __getitem__(self, name):
        found = self._known.get(name) or (self._find(name) if isinstance(name, str) else None)
        if found is None:
            raise KeyError(name)
        self._known[name] = found
        return found

    def __setitem__(self, name, function):
        self._known[name] = function

    def __delitem__(self, name):
        del self._known[name]

    def __iter__(self):
        return iter(host.ask("names", kind=self._kind))

    def __len__(self):
        return len(list(iter(self)))

    def __bool__(self):
        return True

    def __getattr__(self, module):
        if module.startswith("_"):
            raise AttributeError(module)
        return Prefixed(self, module)

    def value(self):
        return self


class Utilities(Functions):
    def _find(self, name):
        from salt_ts import loader

        module, _, member = name.partition(".")
        found = loader.utilities().get(name)
        if found is None and FINDER.provides("salt.utils." + module):
            return getattr(importlib.import_module("salt.utils." + module), member, None)
        return found

    def __iter__(self):
        from salt_ts import loader

        return iter(loader.utilities())


SALT = Functions("modules")
STATES = Functions("states")
UTILS = Utilities("utils")
