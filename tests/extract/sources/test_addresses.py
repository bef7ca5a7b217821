"""The rule is a pure function of addresses: these tests resolve nothing and connect to nothing."""

from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.extract.sources.addresses import forbidden, is_public

PRIVATE = """
    127.0.0.1 127.8.9.10 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.10.20
    100.64.0.1 192.0.0.200 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ::10.0.0.1 64:ff9b:1::1 2001:0:1::1
""".split()  # noqa: SIM905


@pytest.mark.parametrize("address", PRIVATE)
def test_an_address_off_the_public_internet_is_open_only_to_a_named_host(address):
    assert forbidden([address], named=False) == address
    assert forbidden([address], named=True) is None


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1"])
def test_a_public_address_is_open_to_any_host(address):
    assert forbidden([address], named=False) is None


def test_one_private_address_among_public_ones_rules_the_host_out():
    assert forbidden(["93.184.216.34", "10.0.0.1"], named=False) == "10.0.0.1"


@given(st.ip_addresses(v=4))
def test_an_ipv4_address_is_judged_alike_however_ipv6_wraps_it(ip):
    six_to_four = IPv6Address(b"\x20\x02" + ip.packed + bytes(10))
    for wrapped in (f"::ffff:{ip}", f"64:ff9b::{ip}", str(six_to_four)):
        assert is_public(wrapped) == is_public(str(ip))
