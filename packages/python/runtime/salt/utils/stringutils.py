import difflib
import fnmatch
import re
import unicodedata


def _need_text(s):
    if not isinstance(s, (str, bytes, bytearray)):
        raise TypeError("expected text or bytes, not " + type(s).__name__)


def to_bytes(s, encoding=None, errors="strict"):
    _need_text(s)
    return s.encode(encoding or "utf-8", errors) if isinstance(s, str) else bytes(s)


def to_str(s, encoding=None, errors="strict", normalize=False):
    _need_text(s)
    text = s if isinstance(s, str) else s.decode(encoding or "utf-8", errors)
    return unicodedata.normalize("NFC", text) if normalize else text


to_unicode = to_str


def to_num(text):
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            pass
    return text


def to_none(text):
    return text if str(text).strip() else None


def is_quoted(value):
    return value[0] if isinstance(value, str) and value[:1] in ("'", '"') and value[0] == value[-1] else ""


def dequote(value):
    return value[1:-1] if is_quoted(value) else value


def is_hex(value):
    try:
        int(value, 16)
    except (TypeError, ValueError):
        return False
    return True


def is_binary(data):
    if not data or not isinstance(data, (str, bytes)):
        return False
    text = data if isinstance(data, str) else data.decode(errors="replace")
    return "\0" in text or len(re.findall("[\x01-\x07\x0e-\x1f\x7f\ufffd]", text)) > 0.3 * len(text)


def contains_whitespace(text):
    return re.search(r"\s", text) is not None


def human_to_bytes(size, default_unit="B", handle_metric=False):
    found = re.fullmatch(r"(\d+(?:\.\d*)?) *([KMGTPEZY]?)(I?)(B?)", str(size).strip().upper())
    if not found:
        return 0
    number, prefix, binary, unit = found.groups()
    if not prefix and not unit and default_unit != "B":
        return human_to_bytes(number + default_unit, handle_metric=handle_metric)
    base = 1000 if handle_metric and unit and not binary else 1024
    return int(float(number) * base ** " KMGTPEZY".index(prefix or " "))


def expr_match(line, expr):
    """Whether a glob, or else a regular expression, matches the whole line."""
    try:
        return fnmatch.fnmatch(line, expr) or re.fullmatch(expr, line) is not None
    except re.error:
        return False


def check_whitelist_blacklist(value, whitelist=None, blacklist=None):
    def is_listed(patterns):
        return any(expr_match(value, one) for one in ([patterns] if isinstance(patterns, str) else patterns or ()))

    return not is_listed(blacklist) and (not whitelist or is_listed(whitelist))


def get_diff(a, b, *args, **kwargs):
    return "".join(difflib.unified_diff([to_str(line) for line in a], [to_str(line) for line in b], *args, **kwargs))


def camel_to_snake_case(camel_input):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", camel_input).lower()


def snake_to_camel_case(snake_input, uppercamel=False):
    first, *others = snake_input.split("_")
    return (first.capitalize() if uppercamel else first) + "".join(word.capitalize() for word in others)
