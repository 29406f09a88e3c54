"""Salt builds new loaders from `opts`. Here each gives what the running job has."""

from salt_ts.dunders import COMMON, OF_STATES


def minion_mods(opts, *_args, **_kwargs):
    return COMMON["__salt__"]


def states(opts, *_args, **_kwargs):
    return OF_STATES["__states__"]


def utils(opts, *_args, **_kwargs):
    return COMMON["__utils__"]


def grains(opts, *_args, **_kwargs):
    return dict(COMMON["__grains__"])
