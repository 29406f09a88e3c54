"""The mark that says that the package lists are yet to be refreshed in this run."""

import os
import re

from salt.utils import data, files


def rtag(opts):
    return os.path.join(opts["cachedir"], "pkg_refresh")


def clear_rtag(opts):
    files.remove(rtag(opts))


def write_rtag(opts):
    open(rtag(opts), "a").close()


def check_refresh(opts, refresh=None):
    return data.is_true(refresh) or (refresh is not False and os.path.isfile(rtag(opts)))


def split_comparison(version):
    return re.match(r"(<=|>=|<>|!=|<|>|=(?![=<>])|)\s*(.*)", version).groups()
