"""YAML by salt-ts's own reader and writer, so PyYAML need not be installed."""

from salt.exceptions import CommandExecutionError
from salt.utils.stringutils import to_str
from salt_ts.functions import call_built_in


class YAMLError(Exception):
    pass


def safe_load(stream):
    text = to_str(stream.read() if hasattr(stream, "read") else stream)
    try:
        return call_built_in("slsutil.deserialize", "yaml", text)
    except CommandExecutionError as error:
        raise YAMLError(error.message) from None


def safe_dump(data, stream=None, **kwargs):
    text = call_built_in("slsutil.serialize", "yaml", data, **dict({"allow_unicode": True}, **kwargs)) + "\n"
    if stream is None:
        return text
    stream.write(text)
    return None


load = safe_load
dump = safe_dump
