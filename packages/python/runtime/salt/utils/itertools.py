def split(orig, sep=None):
    parts = orig.split(sep)
    return iter(parts[:-1] if parts[-1:] == [""] else parts)
