import functools
import logging
import re

log = logging.getLogger(__name__)

_OUTCOMES = {"<": (-1,), "<=": (-1, 0), "==": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}
_STAGES = {"a": 0, "alpha": 0, "b": 1, "beta": 1, "c": 2, "rc": 2, "pre": 2, "preview": 2}
_PEP_440 = re.compile(
    r"v?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[._-]?(alpha|beta|preview|pre|rc|a|b|c)[._-]?(\d*))?"
    r"(?:-(\d+)|[._-]?(?:post|rev|r)[._-]?(\d*))?(?:[._-]?dev[._-]?(\d*))?(?:\+([a-z0-9._-]+))?"
)


@functools.total_ordering
class _Ordered:
    def _key_of(self, other):
        return (other if isinstance(other, _Ordered) else type(self)(other))._key

    def __eq__(self, other):
        return isinstance(other, (str, _Ordered)) and self._key == self._key_of(other)

    def __lt__(self, other):
        return self._key < self._key_of(other)

    def __hash__(self):
        return hash(self._key)

    def __str__(self):
        return self.vstring

    def __repr__(self):
        return "{}({!r})".format(type(self).__name__, self.vstring)


class LooseVersion(_Ordered):
    def __init__(self, vstring):
        self.vstring = str(vstring)
        parts = re.findall(r"\d+|[a-z]+|[^\da-z.]+", self.vstring)
        self.version = [int(part) if part.isdigit() else part for part in parts]
        # Beside text, a number sorts as its digits would: after `-` and `+`, and before letters.
        self._key = tuple((part, 0) if isinstance(part, str) else ("0", part) for part in self.version)


class Version(_Ordered):
    """A version as PEP 440 orders them."""

    def __init__(self, version):
        self.vstring = str(version).strip()
        found = _PEP_440.fullmatch(self.vstring.lower())
        if not found:
            raise ValueError("Invalid version: {!r}".format(version))
        epoch, release, stage, number, bare_post, post, dev, local = found.groups()
        self.release = tuple(int(part) for part in release.split("."))
        self.major, self.minor, self.micro = (self.release + (0, 0))[:3]
        post = bare_post or post
        is_only_dev = dev is not None and post is None
        self._key = (
            int(epoch or 0),
            tuple(int(part) for part in re.sub(r"(\.0+)+$", "", release).split(".")),
            (_STAGES[stage], int(number or 0)) if stage else (-1 if is_only_dev else 3, 0),
            -1 if post is None else int(post or 0),
            float("inf") if dev is None else int(dev or 0),
            tuple(
                (part.isdigit(), int(part) if part.isdigit() else part)
                for part in re.findall(r"[a-z0-9]+", local or "")
            ),
        )


parse = Version


def version_cmp(pkg1, pkg2, ignore_epoch=False):
    one, other = (LooseVersion(str(text).split(":", 1)[-1] if ignore_epoch else text) for text in (pkg1, pkg2))
    return (one > other) - (one < other)


def compare(ver1="", oper="==", ver2="", cmp_func=None, ignore_epoch=False):
    if oper not in _OUTCOMES:
        log.error("%s is no comparison of versions", oper)
        return False
    order = (cmp_func or version_cmp)(ver1, ver2, ignore_epoch=ignore_epoch)
    return order is not None and (order > 0) - (order < 0) in _OUTCOMES[oper]


def warn_until(version, message, *_args, **_kwargs):
    log.warning(message.replace("{version}", str(version)))
