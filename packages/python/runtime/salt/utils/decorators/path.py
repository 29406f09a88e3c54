import functools

from salt.exceptions import CommandNotFoundError
from salt.utils import path


def which_bin(exes):
    def decorate(function):
        @functools.wraps(function)
        def checked(*args, **kwargs):
            if not path.which_bin(exes):
                raise CommandNotFoundError("{} is not installed".format(" or ".join(exes)))
            return function(*args, **kwargs)

        return checked

    return decorate


def which(exe):
    return which_bin([exe])
