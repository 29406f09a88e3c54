import collections
import inspect
import shlex

from salt.exceptions import SaltInvocationError
from salt.utils.data import is_true

_ArgSpec = collections.namedtuple("ArgSpec", "args varargs keywords defaults")


def clean_kwargs(**kwargs):
    return {key: value for key, value in kwargs.items() if not key.startswith("__")}


def invalid_kwargs(invalid_kwargs, raise_exc=True):
    listed = (
        ["{}={}".format(*pair) for pair in invalid_kwargs.items()]
        if isinstance(invalid_kwargs, dict)
        else invalid_kwargs
    )
    message = "this function does not take " + ", ".join(listed)
    if raise_exc:
        raise SaltInvocationError(message)
    return message


def shlex_split(s, **kwargs):
    return shlex.split(s, **kwargs) if isinstance(s, str) else s


def split_input(val, mapper=None):
    items = val if isinstance(val, list) else [part.strip() for part in str(val).split(",")]
    return [mapper(item) for item in items] if mapper else list(items)


def test_mode(**kwargs):
    return any(key.lower() == "test" and is_true(value) for key, value in kwargs.items())


def get_function_argspec(func, is_class_method=None):
    spec = inspect.getfullargspec(inspect.unwrap(func))
    is_bound = is_class_method or inspect.ismethod(func)
    return _ArgSpec(spec.args[1:] if is_bound else spec.args, spec.varargs, spec.varkw, spec.defaults)
