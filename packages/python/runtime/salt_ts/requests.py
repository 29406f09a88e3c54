"""What salt-ts asks of the helper."""

import importlib
import inspect
import itertools
import linecache
import sys
import types

from salt_ts import codec, dunders, loader
from salt_ts.functions import SALT

ROLES = {inspect.Parameter.VAR_POSITIONAL: "rest", inspect.Parameter.VAR_KEYWORD: "keywords"}

_ready = set()
_renders = itertools.count()


def describe(kind, file):
    loaded = loader.load(kind, file)
    outputters = getattr(loaded.module, "__outputter__", {})
    functions = [
        {"name": name, "doc": inspect.getdoc(one) or "", "output": outputters.get(name), "params": _params_of(one)}
        for name, one in loaded.functions.items()
    ]
    return {"names": loaded.names, "refusal": loaded.refusal, "functions": functions}


def _params_of(function):
    params = []
    for one in inspect.signature(function).parameters.values():
        role = ROLES.get(one.kind, "required" if one.default is one.empty else "optional")
        is_data = one.default is None or isinstance(one.default, (str, bytes, int, float, list, tuple, dict))
        fallback = one.default if is_data else object.__repr__(one.default)
        params.append({"name": one.name, "role": role, "fallback": fallback})
    return params


def call(file, name, named, rest):
    """Gives the return, and the exit status if the function chose one."""
    shared = dunders.COMMON["__context__"]
    shared.pop("retcode", None)
    return _apply(loader.function_of("modules", file, name), named, rest), shared.pop("retcode", None)


def _apply(function, named, rest=()):
    """Arguments come by name. Those before `*args`, and those that can have no name, go back to their places."""
    leading = []
    for one in inspect.signature(function).parameters.values():
        if one.kind == one.POSITIONAL_ONLY or (rest and one.kind == one.POSITIONAL_OR_KEYWORD):
            leading.append(named.pop(one.name, one.default))
    return function(*leading, *rest, **named)


def state(file, name, low, given):
    """`low` also has the arguments that are for the runtime. The function gets only those of them that it names."""
    loaded = loader.load("states", file)
    loader.set_saltenv(low.get("saltenv") or low.get("__env__", "base"))
    # It is asked before each state of its module, until it answers that it is done.
    if "mod_init" in loaded.functions and file not in _ready and loaded.functions["mod_init"](dict(low)):
        _ready.add(file)
    function = loaded.functions[name]
    params = inspect.signature(function).parameters
    takes_any = any(one.kind == one.VAR_KEYWORD for one in params.values())
    return _apply(
        function,
        {str(key): value for key, value in {**low, **given}.items() if key in params or (takes_any and key in given)},
    )


def aggregate(file, low, chunks):
    """Gives the low data that the module returns, and then each of `chunks` as it has left it."""
    chunks = [low if chunk == low else chunk for chunk in chunks]
    offered = list(chunks)
    running = dunders.OF_STATES["__running__"].value()
    return [loader.function_of("states", file, "mod_aggregate")(low, chunks, running)] + offered


def grains(file, name):
    function = loader.function_of("grains", file, name)
    offered = {
        "grains": dunders.COMMON["__grains__"].value,
        "proxy": lambda: None,
        "context": lambda: dunders.COMMON["__context__"],
    }
    found = function(**{key: offered[key]() for key in inspect.signature(function).parameters if key in offered})
    return found if isinstance(found, dict) else {}


def render(file, text, variables, dialect):
    """Gives the data of an SLS, or the text of a template."""
    module = types.ModuleType("salt.loaded.ext.render.{}".format(next(_renders)))
    scope = vars(module)
    scope.update(dunders.COMMON, __file__=file)
    standard = {"salt": SALT, "opts": dict(dunders.OPTIONS.current)}
    context = dict(standard, **{str(name): value for name, value in variables.items()})
    scope.update(context)
    scope.update({"__{}__".format(name): context[name] for name in ("opts", "grains", "pillar")})
    scope.update(__env__=context.get("saltenv"), __sls__=context.get("sls", ""))
    scope.setdefault("context", context)
    linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    # Dataclasses and type hints look their module up by its name.
    sys.modules[module.__name__] = module
    try:
        if dialect == "py":
            return _run(file, text, scope)
        return importlib.import_module("salt_ts." + dialect).render(file, text, scope, _execute)
    finally:
        sys.modules.pop(module.__name__, None)


def _execute(file, text, scope):
    exec(compile(text, file, "exec"), scope)


def _run(file, text, scope):
    _execute(file, text, scope)
    if not callable(scope.get("run")):
        from salt.exceptions import SaltRenderError

        raise SaltRenderError("{} has no function run()".format(file))
    return scope["run"]()


HANDLERS = {one.__name__: one for one in (describe, call, state, aggregate, grains, render)}


def handle(op, body):
    return codec.encode(HANDLERS[op](**codec.decode(body)))
