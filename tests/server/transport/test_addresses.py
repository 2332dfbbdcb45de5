"""The address that guests are shown, with stand-ins for the adapters of other systems."""

import asyncio

import ifaddr
import pytest

from cardhall.server import serve
from cardhall.server.settings import Settings
from cardhall.server.transport import network as addresses

# As Windows lists them: the description, the name, and the address.
ADAPTERS = [
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.0.1"),
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
    ("WireGuard Tunnel", "School", "10.8.0.2"),
    ("Realtek PCIe GbE Family Controller", "Ethernet", "169.254.7.7"),
    ("Bluetooth Device (Personal Area Network)", "Bluetooth", "192.168.44.2"),
    ("Intel(R) Wi-Fi 6 AX201", "WLAN", "192.168.1.20"),
    ("Software Loopback Interface 1", "Loopback", "127.0.0.1"),
]


@pytest.mark.parametrize(
    ("default_route", "first"),
    [
        ("192.168.1.20", "192.168.1.20"),
        (None, "192.168.1.20"),
        ("10.8.0.2", "192.168.1.20"),
        ("172.20.0.1", "172.20.0.1"),  # Hyper-V has taken over the real network card
    ],
)
def test_a_real_network_comes_before_virtual_ones(monkeypatch, default_route, first):
    adapters = [
        ifaddr.Adapter("{guid}", description, [ifaddr.IP(ip, 24, name)])
        for description, name, ip in ADAPTERS
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_source_of_default_route", lambda _: default_route)
    monkeypatch.setattr(addresses, "_can_bind", lambda ip: ip != "192.168.44.2")
    shown = addresses.guest_addresses("0.0.0.0")
    assert (shown[0], len(shown)) == (first, 5)


async def test_the_pages_address_follows_a_change_of_network(tmp_path, page, monkeypatch):
    network, moved = ["192.168.1.20"], asyncio.Event()
    monkeypatch.setattr(serve, "guest_addresses", lambda _: [*network])
    monkeypatch.setattr(serve, "WILDCARD_ADDRESSES", {"127.0.0.1": "127.0.0.1"})
    monkeypatch.setattr(serve, "NETWORK_CHECK_SECONDS", 0.001)
    async with serve.open_hall(Settings(page=page), tmp_path / "hall", "127.0.0.1", 0) as opened:
        opened.on_address_change.append(moved.set)
        network[:] = ["fd00::2"]
        await asyncio.wait_for(moved.wait(), 30)
        assert opened.addresses == ["fd00::2"]
        assert opened.hall.about["page"]["url"] == f"http://[fd00::2]:{opened.port}/"
        assert opened.hall.about["fingerprint"] == opened.fingerprint
