"""What grains use to run commands. The public functions are forwarded, as in any of `salt.modules`."""

from salt_ts.functions import call_built_in


def _run_all_quiet(cmd, **kwargs):
    return call_built_in("cmd.run_all", cmd, **dict(kwargs, output_loglevel="quiet"))


def _run_quiet(cmd, **kwargs):
    return call_built_in("cmd.run", cmd, **dict(kwargs, output_loglevel="quiet"))


def _retcode_quiet(cmd, **kwargs):
    return call_built_in("cmd.retcode", cmd, **dict(kwargs, output_loglevel="quiet"))
