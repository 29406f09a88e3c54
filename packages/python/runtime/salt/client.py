from salt_ts.functions import SALT, call_built_in


class Caller:
    """Calls a function of the running minion."""

    def cmd(self, fun, *args, **kwargs):
        return SALT[fun](*args, **kwargs)


class LocalClient:
    """Sends a job through the master that runs on this machine."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def cmd(self, tgt, fun, arg=(), timeout=None, tgt_type="glob", ret="", kwarg=None):
        job = {
            "tgt": tgt,
            "fun": fun,
            "arg": list(arg),
            "timeout": timeout,
            "tgt_type": tgt_type,
            "ret": ret,
            "kwarg": kwarg,
        }
        return call_built_in("saltutil.runner", "salt.execute", kwarg=job)
