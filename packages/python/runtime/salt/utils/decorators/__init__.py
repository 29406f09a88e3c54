import functools
import shlex
import subprocess
import sys


def memoize(func):
    known = {}

    @functools.wraps(func)
    def remembering(*args, **kwargs):
        key = repr((args, sorted(kwargs.items())))
        if key not in known:
            known[key] = func(*args, **kwargs)
        return known[key]

    return remembering


def identical_signature_wrapper(original_function, wrapped_function):
    return functools.wraps(original_function)(wrapped_function)


def _is_met(dependency, scope, retcode, nonzero_retcode):
    if isinstance(dependency, bool):
        return dependency
    if retcode is None and not nonzero_retcode:
        return dependency in scope or dependency in sys.modules
    try:
        status = subprocess.call(shlex.split(dependency), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return status != 0 if retcode is None else status == retcode


def depends(*dependencies, fallback_function=None, retcode=None, nonzero_retcode=False):
    """Leaves a function out of its module, or puts another in its place, unless every dependency is there."""

    def decorate(function):
        scope = sys._getframe(1).f_globals
        if all(_is_met(one, scope, retcode, nonzero_retcode) for one in dependencies):
            return function
        return fallback_function

    return decorate


Depends = depends
