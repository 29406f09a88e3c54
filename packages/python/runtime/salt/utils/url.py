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
    return re.sub(r"^[^:/]+://", "", url)


def add_http_basic_auth(url, user=None, password=None, https_only=False):
    if user is None and password is None:
        return url
    parts = urllib.parse.urlsplit(url)
    if https_only and parts.scheme != "https":
        raise ValueError("a login may be sent only over HTTPS")
    login = user if password is None else "{}:{}".format(user, password)
    return parts._replace(netloc="{}@{}".format(login, parts.netloc)).geturl()


def redact_http_basic_auth(output):
    return re.sub(r"(?<=://)\S*(?=@)", "<redacted>", output)
