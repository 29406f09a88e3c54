import ipaddress
import re

from salt.utils import network


def _is_address(addr, is_family, most_bits):
    address, slash, bits = str(addr).partition("/")
    return is_family(address) and (not slash or (bits.isdigit() and 1 <= int(bits) <= most_bits))


def ipv4_addr(addr):
    return _is_address(addr, network.is_ipv4, 32)


def ipv6_addr(addr):
    return _is_address(addr, network.is_ipv6, 128)


def ip_addr(addr):
    return ipv4_addr(addr) or ipv6_addr(addr)


def netmask(mask):
    is_address = isinstance(mask, str) and network.is_ipv4(mask)
    return is_address and "01" not in "{:032b}".format(int(ipaddress.IPv4Address(mask)))


def mac(addr):
    return re.fullmatch(r"[0-9a-f]{2}([:.-])(?:[0-9a-f]{2}\1){4}[0-9a-f]{2}", addr, re.I) is not None
