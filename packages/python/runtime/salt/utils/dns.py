import ipaddress

from salt.utils.network import is_ip, is_ipv4


def _sorted_network(word):
    """An address with no mask has that of its class."""
    first = int(word.partition(".")[0]) if is_ipv4(word) else None
    mask = "" if first is None else "/8" if first < 128 else "/16" if first < 192 else "/24"
    return ipaddress.ip_network(word + mask, strict=False).with_netmask


def parse_resolv(src="/etc/resolv.conf"):
    try:
        with open(src, encoding="utf-8") as handle:
            lines = [line.replace(";", "#").partition("#")[0].split() for line in handle]
    except OSError:
        return {}

    def arguments_of(word):
        return [line[1:] for line in lines if line[1:] and line[0] == word]

    servers = list(
        dict.fromkeys(ipaddress.ip_address(words[0]) for words in arguments_of("nameserver") if is_ip(words[0]))
    )
    sortlist = [word for words in arguments_of("sortlist") for word in words]
    return {
        "nameservers": [str(server) for server in servers],
        "ip4_nameservers": [str(server) for server in servers if server.version == 4],
        "ip6_nameservers": [str(server) for server in servers if server.version == 6],
        "sortlist": [_sorted_network(word) for word in sortlist],
        "domain": ([[""]] + arguments_of("domain"))[-1][0],
        "search": ([[]] + arguments_of("search"))[-1],
        "options": list(dict.fromkeys(word for words in arguments_of("options") for word in words)),
    }
