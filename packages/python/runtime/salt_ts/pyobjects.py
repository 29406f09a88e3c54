"""`#!pyobjects`: states written as calls, such as `File.managed("/etc/motd", require=Pkg("base"))`."""

import builtins
import posixpath
import re
import types
from collections import OrderedDict

from salt.exceptions import SaltRenderError
from salt_ts import host
from salt_ts.functions import SALT

REQUISITE = re.compile(r"(require|watch|use|listen|onchanges|onfail|prereq)(_in|_any|_all)?$")
MODULE_NAME = re.compile(r"([A-Z][a-z0-9]+)+$")
TREE_IMPORT = re.compile(
    r"^([ \t]*)(?:import[ \t]+salt://(\S+)|from[ \t]+salt://(\S+)[ \t]+import[ \t]+([^#\r\n]+?))[ \t]*(?:#.*)?\r?$",
    re.MULTILINE,
)
LOOKUPS = ("pillar", "grains", "mine", "config")


class Extended(str):
    """The ID of a state that another SLS declares."""


class Reference:
    """Names a state. Those declared in its `with` block get it as a requisite."""

    def __init__(self, sls, module, id_, requisite="require"):
        self._sls = sls
        self.module, self.id_, self.requisite = module, id_, requisite

    def __call__(self):
        return {self.module: self.id_}

    def __enter__(self):
        self._sls.enclosing.append(self)
        return self

    def __exit__(self, *_error):
        self._sls.enclosing.pop()


class StateModule:
    def __init__(self, sls, written):
        self._sls, self._written = sls, written
        self._module = re.sub(r"\B(?=[A-Z])", "_", written).lower()

    def __call__(self, id_, requisite="require"):
        return Reference(self._sls, self._module, id_, requisite)

    def __getattr__(self, function):
        if function.startswith("_"):
            raise AttributeError(function)
        return lambda id_, **arguments: self._sls.declare(id_, self._module, function, arguments)

    def __str__(self):
        # Any name of the right shape is taken for a state module, so a misspelt variable must not become text.
        raise NameError("name {!r} is not defined".format(self._written))

    __repr__ = __bool__ = __str__


class Builtins(dict):
    """Gives `SshAuth` and its kin on demand, since listing the state modules would load them all."""

    def __init__(self, sls):
        super().__init__(vars(builtins))
        self._sls = sls

    def __missing__(self, name):
        if not MODULE_NAME.match(name):
            raise KeyError(name)
        return StateModule(self._sls, name)


class MapType(type):
    """A map takes the attributes of those of its inner classes that fit the grains, and then of a pillar key."""

    def __init__(cls, name, bases, body):
        super().__init__(name, bases, body)
        priority = list(getattr(cls, "priority", ()))
        choices = [(getattr(one, "__grain__", "os_family"), one) for one in body.values() if isinstance(one, type)]
        choices.sort(key=lambda choice: priority.index(choice[0]) if choice[0] in priority else len(priority))
        chosen = {}
        for grain, choice in choices:
            if SALT["grains.get"](grain) == getattr(choice, "__match__", choice.__name__):
                chosen.update((key, value) for key, value in vars(choice).items() if not key.startswith("_"))
        if hasattr(cls, "merge"):
            chosen.update(SALT["pillar.get"](cls.merge) or {})
        for key, value in chosen.items():
            setattr(cls, key, value)


class Map(metaclass=MapType):
    pass


def _as_list(requisites):
    return list(requisites) if isinstance(requisites, (list, tuple, set)) else [requisites]


class Sls:
    def __init__(self, standard, execute):
        self.enclosing = []
        self._execute = execute
        self._saltenv = standard["__env__"]
        self._includes = []
        self._states, self._extensions = OrderedDict(), OrderedDict()
        self._importing = []
        self._globals = dict(standard, __builtins__=Builtins(self), include=self.include, extend=Extended, Map=Map)
        self._globals.update({name: self._lookup(name) for name in LOOKUPS})

    @staticmethod
    def _lookup(name):
        return lambda *args, **kwargs: SALT[name + ".get"](*args, **kwargs)

    def include(self, *names):
        if not self._importing:
            self._includes.extend(names)

    def declare(self, id_, module, function, arguments):
        reference = Reference(self, module, id_)
        # An imported file lends its names, and not its states.
        if self._importing:
            return reference
        body = (self._extensions if isinstance(id_, Extended) else self._states).setdefault(id_, OrderedDict())
        if any(key.partition(".")[0] == module for key in body):
            raise SaltRenderError('the ID "{}" already has a {} state'.format(id_, module))
        arguments = {key: _as_list(value) if REQUISITE.match(key) else value for key, value in arguments.items()}
        for outer in self.enclosing:
            arguments.setdefault(outer.requisite, []).append(outer)
        for key in filter(REQUISITE.match, arguments):
            arguments[key] = [one() if isinstance(one, Reference) else one for one in arguments[key]]
        body["{}.{}".format(module, function)] = [{key: arguments[key]} for key in sorted(arguments)]
        return reference

    def run(self, file, text):
        """Gives the file's globals. Its imports from the tree come first, wherever they are written."""
        scope = dict(self._globals, __file__=file)
        for found in TREE_IMPORT.finditer(text):
            # Run as code on the import's own line, so that a failure is shown there.
            line = "\n" * text.count("\n", 0, found.start()) + "bind()"
            self._execute(file, line, {"bind": lambda: scope.update(self._imported(found))})
        self._execute(file, TREE_IMPORT.sub(r"\1pass", text), scope)
        return scope

    def _imported(self, statement):
        _, whole, part, names = statement.groups()
        path = whole or part
        if path in self._importing:
            raise SaltRenderError("salt://{} imports itself".format(path))
        name, _, saltenv = path.partition("?saltenv=")
        source = host.ask("source", name=name, saltenv=saltenv or self._saltenv)
        if source is None:
            raise SaltRenderError("there is no file salt://{} to import".format(path))
        self._importing.append(path)
        try:
            theirs = self.run(source["file"], source["text"])
        finally:
            self._importing.pop()
        if whole:
            stem = posixpath.splitext(posixpath.basename(name))[0]
            return {stem: types.SimpleNamespace(**theirs)}
        wanted = [re.split(r"\s+as\s+", one.strip()) for one in names.split(",")]
        for words in wanted:
            if words[0] not in theirs:
                raise SaltRenderError('salt://{} does not define "{}"'.format(path, words[0]))
        return {words[-1]: theirs[words[0]] for words in wanted}

    def data(self):
        sections = [("include", self._includes), ("extend", self._extensions)]
        return OrderedDict([section for section in sections if section[1]] + list(self._states.items()))


def render(file, text, standard, execute):
    sls = Sls(standard, execute)
    sls.run(file, text)
    return sls.data()
