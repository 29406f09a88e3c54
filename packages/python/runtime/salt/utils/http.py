from salt_ts.functions import call_built_in


def query(url, method="GET", **kwargs):
    """The built-in `http.query`, which has the running job's options already."""
    kwargs.pop("opts", None)
    return call_built_in("http.query", url, method=method, **kwargs)
