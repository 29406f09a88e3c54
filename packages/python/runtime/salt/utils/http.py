from salt_ts.functions import call_built_in


def query(url, method="GET", **kwargs):
    return call_built_in("http.query", url, method=method, **kwargs)
