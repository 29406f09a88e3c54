import datetime


def gen_jid(opts=None):
    return datetime.datetime.now(datetime.timezone.utc).strftime("%Y%m%d%H%M%S%f")


def is_jid(jid):
    return isinstance(jid, str) and jid[:20].isdigit() and (len(jid) == 20 or jid[20:21] == "_")
