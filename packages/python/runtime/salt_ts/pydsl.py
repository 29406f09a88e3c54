"""`#!pydsl`: states written as chains, such as `state("motd").file.managed("/etc/motd").require(pkg="base")`."""

import functools
import uuid
from collections import OrderedDict

from salt.exceptions import SaltRenderError
from salt_ts.pyobjects import REQUISITE


class Declaration:
    """What one ID declares. Each attribute is a state module."""

    def __init__(self, sls, id_):
        self._sls, self._id = sls, id_
        self._states = OrderedDict()

    def __getitem__(self, module):
        return self._states.setdefault(module, State(self._sls, self._id, module))

    def __getattr__(self, module):
        if module.startswith("_"):
            raise AttributeError(module)
        return self[module]

    def __str__(self):
        return str(self._id)

    def __call__(self, *_args, **_kwargs):
        raise SaltRenderError("salt-ts cannot run a state while its SLS is rendered")

    def _data(self):
        return OrderedDict((module, state._items) for module, state in self._states.items())


class State:
    """One module under one ID. An attribute is a requisite to add, or else the function."""

    def __init__(self, sls, id_, module):
        self._sls, self._id, self._module = sls, id_, module
        self._function = None
        self._items = []

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return functools.partial(self._add_requisites, name) if REQUISITE.match(name) else self._choose(name)

    def __call__(self, _function, *args, **kwargs):
        return self._choose(_function)(*args, **kwargs)

    def _choose(self, name):
        if self._function is None:
            if self._module == "cmd" and name in ("call", "wait_call"):
                raise SaltRenderError("salt-ts has no cmd.{}: put the function in _modules, for module.run".format(name))
            self._function = name
            self._items.insert(0, name)
            self._sls._follow(self)
        elif self._function != name:
            message = 'the ID "{}" already has {}.{}, and cannot have {} too'
            raise SaltRenderError(message.format(self._id, self._module, self._function, name))
        return Function(self)

    def _add_requisites(self, _kind, *states, **named):
        if not all(isinstance(one, State) for one in states):
            raise SaltRenderError('{} takes state("ID").MODULE, or MODULE="ID"'.format(_kind))
        for module, id_ in [(one._module, one._id) for one in states] + list(named.items()):
            self._items.append({_kind: [{module: id_._id if isinstance(id_, Declaration) else id_}]})
        return Function(self)


class Function:
    """Takes a state's arguments and requisites, in any number of calls."""

    def __init__(self, state):
        self._state = state

    def __call__(self, *name, **arguments):
        if len(name) > 1:
            raise SaltRenderError("only the name of a state can be given by position")
        self._state._items.extend([{"name": one} for one in name] + [{key: one} for key, one in arguments.items()])
        return self

    def __getattr__(self, name):
        if not REQUISITE.match(name):
            raise AttributeError("there is no requisite {!r}".format(name))
        return getattr(self._state, name)


class Included:
    def __getattr__(self, name):
        raise SaltRenderError("salt-ts cannot read {!r} from an included SLS".format(name))


class Sls:
    """This is `__pydsl__`."""

    def __init__(self, saltenv):
        self._saltenv = saltenv
        self._includes = []
        self._declarations, self._extensions = OrderedDict(), OrderedDict()
        self._is_ordered = False
        self._latest = None

    def set(self, ordered):
        self._is_ordered = ordered

    def state(self, id=None):
        id_ = id or ".{}".format(uuid.uuid4())
        return self._declarations.setdefault(id_, Declaration(self, id_))

    def include(self, *names, delayed=False, env=None, saltenv=None):
        """Every include is compiled apart from this SLS, so `delayed` is what happens anyway. Salt ignores `env`."""
        self._includes.extend({saltenv: name} if saltenv not in (None, self._saltenv) else name for name in names)
        return Included() if len(names) == 1 else [Included() for _ in names]

    def extend(self, *functions):
        if self._is_ordered or self._latest:
            raise SaltRenderError("extend() must come before ordered=True")
        if not all(isinstance(one, Function) for one in functions):
            raise SaltRenderError('extend() takes state("ID").MODULE with a function or a requisite')
        for id_ in (one._state._id for one in functions):
            if id_ in self._declarations:
                self._extensions.setdefault(id_, OrderedDict()).update(self._declarations.pop(id_)._data())

    def _follow(self, state):
        if not self._is_ordered:
            return
        if self._latest:
            state._add_requisites("require", self._latest)
        self._latest = state

    def _data(self, name):
        # Salt ends each such SLS with this state, and so a requisite on the SLS always finds one.
        self.state("_slsmod_" + name).stateconf.set(slsmod=name)
        sections = [("include", self._includes), ("extend", self._extensions)]
        states = [(id_, declaration._data()) for id_, declaration in self._declarations.items()]
        return OrderedDict(entry for entry in sections + states if entry[1])


def render(file, text, standard, execute):
    sls = Sls(standard["__env__"])
    execute(file, text, dict(standard, __pydsl__=sls, state=sls.state, include=sls.include, extend=sls.extend))
    return sls._data(standard["__sls__"])
