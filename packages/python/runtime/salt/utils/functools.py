import functools
import types


def namespaced_function(function, global_dict, defaults=None, preserve_context=None):
    """A copy that sees `global_dict`. What salt-ts provides finds the dunders itself, and stays as it is."""
    if function.__module__.startswith(("salt_ts.", "salt.modules.", "salt.utils.")):
        return function
    for name, value in function.__globals__.items():
        global_dict.setdefault(name, value)
    copy = types.FunctionType(
        function.__code__, global_dict, function.__name__, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    vars(copy).update(vars(function))
    return copy


def alias_function(fun, name, doc=None):
    @functools.wraps(fun)
    def alias(*args, **kwargs):
        return fun(*args, **kwargs)

    alias.__name__, alias.__doc__ = name, doc or fun.__doc__
    return alias
