"""Imports `salt` and `salt_ts` from the sources that salt-ts sent, so that neither has to be on disk."""

import importlib
import importlib.machinery
import sys
import types

OWN_FILE = "<salt-ts>/"
FORWARDED = ("salt.modules", "salt.states")


class Provided(types.ModuleType):
    """Salt has most of itself imported before a tree's code runs, and trees rely on that."""

    def __getattr__(self, name):
        if not name.startswith("__"):
            if hasattr(self, "__path__") and FINDER.provides(self.__name__ + "." + name):
                return importlib.import_module(self.__name__ + "." + name)
            if self.__name__.rpartition(".")[0] in FORWARDED:
                from salt_ts.functions import built_in

                found = built_in(self.__name__, name)
                if found:
                    return found
        raise AttributeError("salt-ts does not provide {}.{}".format(self.__name__, name))


class Finder:
    sources = {}

    def path_of(self, name):
        stem = name.replace(".", "/")
        return next((path for path in (stem + ".py", stem + "/__init__.py") if path in self.sources), None)

    def provides(self, name):
        return self.path_of(name) is not None or name.rpartition(".")[0] in FORWARDED

    def find_spec(self, name, _path=None, _target=None):
        if name.partition(".")[0] not in ("salt", "salt_ts"):
            return None
        # An installed Salt is never used: its parts need its own loader.
        if not self.provides(name):
            raise ModuleNotFoundError("salt-ts does not provide " + name, name=name)
        is_package = (self.path_of(name) or "").endswith("/__init__.py")
        return importlib.machinery.ModuleSpec(name, self, is_package=is_package)

    def create_module(self, spec):
        return Provided(spec.name)

    def exec_module(self, module):
        path = self.path_of(module.__name__)
        if path:
            exec(compile(self.sources[path], OWN_FILE + path, "exec"), vars(module))


FINDER = Finder()


def start(sources, reader):
    Finder.sources = sources
    sys.meta_path.insert(0, FINDER)
    importlib.import_module("salt_ts.serve").serve(reader)
