"""The address rule: which hosts may be reached. Nothing here touches the network."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Older versions of Python call most of this block, which is kept for protocols, global.
_PROTOCOL_ASSIGNMENTS = IPv4Network("192.0.0.0/24")


def is_public(address: str) -> bool:
    """Whether an IP address belongs to the public Internet, also when IPv6 wraps an IPv4 one."""
    ip = ip_address(address)
    if not isinstance(ip, IPv6Address):
        return ip.is_global and not ip.is_multicast and ip not in _PROTOCOL_ASSIGNMENTS
    wrapped = ip_address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
    if wrapped is not None:
        return is_public(str(wrapped))
    return ip in _GLOBAL_UNICAST and ip.is_global


def forbidden(addresses: Iterable[str], *, named: bool) -> str | None:
    """The address that rules out a host with these addresses, if any does.

    A host that the user named may be anywhere. Any other must be public throughout.
    """
    if named:
        return None
    return next((address for address in addresses if not is_public(address)), None)
