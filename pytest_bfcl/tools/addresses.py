"""Which addresses a page that a model asks for may come from: public ones only."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from pytest_bfcl.core.errors import Fault

_GLOBAL_UNICAST = ip_network("2000::/3")
# On an IPv6-only network, every IPv4 site has an address in here.
_NAT64 = ip_network("64:ff9b::/96")
# Special ranges that `is_global` lets through, in some versions of Python or in all.
_SPECIAL = tuple(
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's platform services
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # protocol assignments, with Teredo tunnels
        "2002::/16",  # 6to4 tunnels
        "3fff::/20",  # documentation
    )
)


def is_public(text: str) -> bool:
    """Whether this is the IP address of a host on the open internet."""
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(str(IPv4Address(address.packed[-4:])))
        if address.scope_id or address not in _GLOBAL_UNICAST:
            return False
    special = address.is_multicast or any(address in network for network in _SPECIAL)
    return address.is_global and not special


def resolve(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def public_addresses(host: str) -> list[str]:
    """All of the host's addresses. Raises Fault if even one is not public."""
    addresses = resolve(host)
    if not addresses or not all(map(is_public, addresses)):
        raise Fault(f"{host} is not a public address")
    return addresses
