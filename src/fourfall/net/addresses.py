"""This machine's addresses on its local networks. They are read, never found by connecting."""

from ipaddress import IPv4Address, IPv4Network

# Homes use the first. The last is also where containers and virtual machines have theirs.
_LIKELIEST_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "vmware", "tun", "wsl")


def local_addresses() -> list[str]:
    """The one that a friend is likeliest to reach comes first. A public address is left out."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            for rank, network in enumerate(_LIKELIEST_FIRST):
                ranked += [(is_virtual, rank, str(address))] if address in network else []
    return [address for *_, address in sorted(ranked)]
