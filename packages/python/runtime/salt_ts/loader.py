"""Loads the files of a tree's `_modules`, `_states`, `_grains` and `_utils`."""

import functools
import importlib
import importlib.util
import inspect
import logging
import os
import sys

from salt_ts import dunders
from salt_ts.channel import CHANNEL
from salt_ts.functions import SALT, STATES, UTILS

log = logging.getLogger(__name__)

_tree = {"folder": None, "edition": None, "saltenv": "base"}
_loaded = {}


class Loaded:
    def __init__(self):
        self.module = None
        self.names = []
        self.functions = {}
        self.refusal = "it is still being loaded"
        self.failure = None
        self._context = dunders.COMMON["__context__"].value()
        self._runs = set()

    def share_context(self):
        """The master loads a module outside the run that calls it, which must still see what `__virtual__` kept."""
        if CHANNEL.open[-1]["run"] not in self._runs:
            self._runs.add(CHANNEL.open[-1]["run"])
            for key, value in self._context.items():
                dunders.COMMON["__context__"].setdefault(key, value)


def follow(folder, edition):
    """Forgets every module once a sync or a state may have changed what they load to."""
    if (folder, edition) == (_tree["folder"], _tree["edition"]):
        return
    if _tree["folder"]:
        before = _tree["folder"] + os.sep
        sys.path[:] = [path for path in sys.path if not path.startswith(before)]
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(before):
                del sys.modules[name]
    _tree.update(folder=folder, edition=edition)
    _loaded.clear()
    for functions in (SALT, STATES, UTILS):
        functions.forget()
    if os.path.isdir(os.path.join(folder, "utils")):
        sys.path.append(os.path.join(folder, "utils"))
    importlib.invalidate_caches()


def load(kind, file):
    """`file` is relative to the folder of its kind. A failure is kept, and raised each time."""
    loaded = _loaded.get((kind, file))
    if loaded is None:
        loaded = _loaded[kind, file] = Loaded()
        try:
            _fill(loaded, kind, file)
        except (Exception, SystemExit) as error:
            loaded.failure = error
    if loaded.failure:
        raise loaded.failure
    loaded.share_context()
    return loaded


def _fill(loaded, kind, file):
    stem = file.partition("/")[0] if "/" in file else file[: -len(".py")]
    folder = os.path.join(_tree["folder"], kind)
    spec = importlib.util.spec_from_file_location(
        "salt.loaded.ext.{}.{}".format(kind, stem), os.path.join(folder, file)
    )
    module = loaded.module = importlib.util.module_from_spec(spec)
    vars(module).update(dunders.COMMON)
    if kind == "states":
        vars(module).update(dunders.OF_STATES, __env__=_tree["saltenv"])
    sys.modules[spec.name] = module
    _add_parents(spec.name)
    # Its neighbours can be imported, but only while it loads: `_modules/yaml.py` must not pass for PyYAML later.
    sys.path.append(folder)
    try:
        spec.loader.exec_module(module)
    finally:
        sys.path.reverse()
        if folder in sys.path:
            sys.path.remove(folder)
        sys.path.reverse()
    if inspect.isfunction(vars(module).get("__init__")):
        module.__init__(dunders.OPTIONS.current)
    name, refusal = _virtual_name(module, stem)
    if name:
        loaded.names = [name] + list(getattr(module, "__virtual_aliases__", ()))
        loaded.functions = _functions_in(module)
    loaded.refusal = refusal


def _add_parents(name):
    """Relative imports and pickling look for them."""
    parent = name.rpartition(".")[0]
    if parent == "salt":
        importlib.import_module(parent)
    elif parent not in sys.modules:
        sys.modules[parent] = type(sys)(parent)
        sys.modules[parent].__path__ = []
        _add_parents(parent)


def _virtual_name(module, stem):
    if not callable(getattr(module, "__virtual__", None)):
        return stem, None
    answer, reason = module.__virtual__(), None
    if isinstance(answer, tuple):
        answer, reason = (answer + (None,))[:2]
    if not answer:
        return None, "its __virtual__ returned {}{}".format(answer, ": {}".format(reason) if reason else "")
    return (answer if isinstance(answer, str) else getattr(module, "__virtualname__", stem)), None


def _functions_in(module):
    aliases = getattr(module, "__func_alias__", {})
    functions = {}
    for name in getattr(module, "__load__", None) or dir(module):
        member = getattr(module, name)
        is_own = inspect.isfunction(member) and str(member.__module__).startswith("salt.loaded.")
        if not name.startswith("_") and (is_own or isinstance(member, functools.partial)):
            functions[aliases.get(name, name)] = member
    return functions


def function_of(kind, file, name):
    return load(kind, file).functions[name]


def utilities():
    """The functions of `_utils`, by their full names."""
    folder = os.path.join(_tree["folder"], "utils")
    found = {}
    for entry in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        file = entry if entry.endswith(".py") else entry + "/__init__.py"
        if entry.startswith("_") or not os.path.isfile(os.path.join(folder, file)):
            continue
        is_new = ("utils", file) not in _loaded
        try:
            loaded = load("utils", file)
        except (Exception, SystemExit):
            if is_new:
                log.warning("salt://_utils/%s is left out", file, exc_info=True)
            continue
        for module in loaded.names:
            found.update({"{}.{}".format(module, name): one for name, one in loaded.functions.items()})
    return found


def set_saltenv(saltenv):
    _tree["saltenv"] = saltenv
    for (kind, _file), loaded in _loaded.items():
        if kind == "states" and loaded.module:
            loaded.module.__env__ = saltenv
