import socket

from salt.utils import network


def fqdns():
    """The full names that this host's addresses resolve to."""
    names = set()
    for address in network.ip_addrs() + network.ip_addrs6():
        try:
            name, aliases, _ = socket.gethostbyaddr(address)
        except OSError:
            continue
        names.update([socket.getfqdn(name)] + [alias for alias in aliases if "." in alias])
    return {"fqdns": sorted(names)}
