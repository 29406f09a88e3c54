import platform
import sys


def is_linux():
    return sys.platform.startswith("linux")


def is_windows():
    return sys.platform.startswith("win")


def is_darwin():
    return sys.platform.startswith("darwin")


def is_freebsd():
    return sys.platform.startswith("freebsd")


def is_netbsd():
    return sys.platform.startswith("netbsd")


def is_openbsd():
    return sys.platform.startswith("openbsd")


def is_sunos():
    return sys.platform.startswith("sunos")


def is_aix():
    return sys.platform.startswith("aix")


def is_smartos():
    return is_sunos() and platform.version().startswith("joyent_")


def is_junos():
    return is_freebsd() and "JNPR" in platform.release()


def is_aarch64():
    return platform.machine() in ("aarch64", "arm64")


def is_proxy():
    """salt-ts has no proxy minions."""
    return False
