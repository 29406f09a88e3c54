import re
import urllib.parse


def parse(url):
    if not url.startswith("salt://"):
        return url, None
    path, _, saltenv = url[len("salt://") :].partition("?saltenv=")
    return path, saltenv or None


def create(path, saltenv=None):
    return "salt://{}{}".format(path.lstrip("/"), "?saltenv=" + saltenv if saltenv else "")


def split_env(url):
    path, saltenv = parse(url)
    return (create(path) if saltenv else url), saltenv


def validate(url, protos):
    return urllib.parse.urlsplit(url).scheme in protos


def strip_proto(url):
    scheme, mark, rest = url.partition("://")
    return rest if mark and scheme and not set(scheme) & set(":/") else url


def add_http_basic_auth(url, user=None, password=None, https_only=False):
    login = ":".join(str(part) for part in (user, password) if part is not None)
    if login and https_only and not url.lower().startswith("https://"):
        raise ValueError("a login may be sent only over HTTPS")
    return url.replace("://", "://{}@".format(login), 1) if login else url


def redact_http_basic_auth(output):
    return re.sub(r"(?i)(?:(?<=http://)|(?<=https://))\S*(?=@)", "<redacted>", output)
