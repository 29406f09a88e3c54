import fnmatch
import ipaddress
import socket

from salt.utils.args import split_input
from salt_ts.functions import call_built_in


def _parsed(parse, text):
    try:
        return parse(text)
    except ValueError:
        return None


def is_ip(ip_addr):
    return _parsed(ipaddress.ip_address, ip_addr) is not None


def is_ipv4(ip_addr):
    return _parsed(ipaddress.IPv4Address, ip_addr) is not None


def is_ipv6(ip_addr):
    return _parsed(ipaddress.IPv6Address, ip_addr) is not None


def is_loopback(ip_addr):
    return is_ip(ip_addr) and ipaddress.ip_address(ip_addr).is_loopback


def is_ipv4_subnet(cidr):
    return "/" in str(cidr) and _parsed(ipaddress.IPv4Network, cidr) is not None


def is_ipv6_subnet(cidr):
    return "/" in str(cidr) and _parsed(ipaddress.IPv6Network, cidr) is not None


def is_subnet(cidr):
    return is_ipv4_subnet(cidr) or is_ipv6_subnet(cidr)


def cidr_to_ipv4_netmask(cidr_bits):
    bits = _parsed(int, cidr_bits)
    return str(ipaddress.IPv4Network((0, bits)).netmask) if bits in range(1, 33) else ""


def calc_net(ipaddr, netmask=None):
    return str(ipaddress.ip_network(ipaddr if netmask is None else "{}/{}".format(ipaddr, netmask), strict=False))


def get_net_start(ipaddr, netmask):
    return calc_net(ipaddr, netmask).partition("/")[0]


def get_net_size(mask):
    return len("{:032b}".format(int(ipaddress.IPv4Address(mask))).rstrip("0"))


def ip_bracket(addr, strip=False):
    bare = str(addr).strip("[]")
    return "[{}]".format(bare) if ":" in bare and not strip else bare


def parse_host_port(host_port):
    host, port = host_port.strip(), None
    if host.startswith("["):
        host, _, rest = host[1:].partition("]")
        port = rest[1:] or None
    elif host.count(":") == 1:
        host, port = host.split(":")
    return host, port and int(port)


def interfaces():
    return call_built_in("network.interfaces")


_get_interfaces = interfaces


def _clear_interfaces():
    """Salt's way to drop what it has read. Nothing is kept here."""


def interface(iface):
    return call_built_in("network.interface", iface)


def interface_ip(iface):
    return call_built_in("network.interface_ip", iface)


def hw_addr(iface):
    return call_built_in("network.hw_addr", iface)


def subnets(interfaces=None):
    return call_built_in("network.subnets", interfaces)


def subnets6():
    return call_built_in("network.subnets6")


def _addresses(family, only, include_loopback, interface_data):
    found = set()
    for name, facts in (interfaces() if interface_data is None else interface_data).items():
        if only is None or any(fnmatch.fnmatch(name, glob) for glob in split_input(only)):
            entries = facts.get(family, []) + [one for one in facts.get("secondary", []) if one.get("type") == family]
            found.update(ipaddress.ip_address(entry["address"]) for entry in entries)
    return [str(address) for address in sorted(found) if include_loopback or not address.is_loopback]


def ip_addrs(interface=None, include_loopback=False, interface_data=None):
    return _addresses("inet", interface, include_loopback, interface_data)


def ip_addrs6(interface=None, include_loopback=False, interface_data=None):
    return _addresses("inet6", interface, include_loopback, interface_data)


def in_subnet(cidr, addr=None):
    network = _parsed(ipaddress.ip_network, cidr)
    addresses = ip_addrs() + ip_addrs6() if addr is None else addr if isinstance(addr, (list, tuple)) else [addr]
    return network is not None and any(ipaddress.ip_address(one) in network for one in addresses)


def get_fqhostname():
    try:
        return socket.getaddrinfo(socket.gethostname(), 0, flags=socket.AI_CANONNAME)[0][3] or socket.getfqdn()
    except OSError:
        return socket.getfqdn()


def host_to_ips(host):
    try:
        return [entry[4][0] for entry in socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)]
    except OSError:
        return None


def ip_to_host(ip):
    try:
        return socket.gethostbyaddr(ip)[0]
    except OSError:
        return None
