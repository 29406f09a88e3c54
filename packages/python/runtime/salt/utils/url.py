def parse(url):
    if not url.startswith("salt://"):
        return url, None
    path, _, saltenv = url[len("salt://") :].partition("?saltenv=")
    return path, saltenv or None


def create(path, saltenv=None):
    return "salt://{}{}".format(path.lstrip("/"), "?saltenv=" + saltenv if saltenv else "")
