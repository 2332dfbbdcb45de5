"""The address that guests are shown: with real adapters, and stand-ins for those of Windows."""

import asyncio
import subprocess
import sys

import ifaddr
import pytest
import segno

from cardhall.server import serve
from cardhall.server.players import host_key
from cardhall.server.settings import Settings
from cardhall.server.transport import network as addresses
from cardhall.server.transport.adapters import AdapterFacts
from support.doors import exchange, guest

CARD, EMULATED = AdapterFacts(), AdapterFacts(emulated=True)
# As Windows lists them: the description, the name, the address, its prefix, and the kind.
ADAPTERS = [
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.0.1", 20, EMULATED),
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1", 24, EMULATED),
    ("WireGuard Tunnel", "School", "10.8.0.2", 24, CARD),
    ("Cisco Secure Client Miniport Adapter", "Ethernet 3", "10.8.1.2", 22, EMULATED),
    ("PANGP Virtual Ethernet Adapter Secure", "Ethernet 4", "10.8.2.2", 32, CARD),
    ("Fortinet SSL VPN Virtual Ethernet Adapter", "Ethernet 5", "10.8.3.2", 32, EMULATED),
    ("Office", "Office", "10.8.4.2", 24, AdapterFacts(point_to_point=True)),
    ("Realtek PCIe GbE Family Controller", "Ethernet", "169.254.7.7", 16, CARD),
    ("Bluetooth Device (Personal Area Network)", "Bluetooth", "192.168.44.2", 24, CARD),
    ("Intel(R) Wi-Fi 6 AX201", "WLAN", "192.168.1.20", 24, CARD),
    ("Software Loopback Interface 1", "Loopback", "127.0.0.1", 8, EMULATED),
]


@pytest.mark.parametrize(
    ("default_route", "first"),
    [
        ("192.168.1.20", "192.168.1.20"),
        (None, "192.168.1.20"),
        *((f"10.8.{vpn}.2", "192.168.1.20") for vpn in range(5)),
        ("172.20.0.1", "172.20.0.1"),  # Hyper-V has taken over the real network card
    ],
)
def test_a_real_network_comes_before_virtual_ones(monkeypatch, default_route, first):
    adapters = [
        ifaddr.Adapter("{guid}", description, [ifaddr.IP(ip, prefix, name)], index)
        for index, (description, name, ip, prefix, _) in enumerate(ADAPTERS)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "inspect_adapter", lambda _, index: ADAPTERS[index][-1])
    monkeypatch.setattr(addresses, "_source_of_default_route", lambda _: default_route)
    monkeypatch.setattr(addresses, "_can_bind", lambda ip: ip != "192.168.44.2")
    shown = addresses.guest_addresses("0.0.0.0")
    assert (shown[0], len(shown)) == (first, 9)


# Brings up each VPN in turn, with the default route, beside a Wi-Fi. It holds the device open, as
# the VPN's program would.
WITH_EACH_VPN = """
import fcntl, struct, subprocess
from cardhall.server.transport.network import guest_addresses

def run(*commands):
    for command in commands:
        subprocess.run(command.split(), check=True)

run("mount -t sysfs sysfs /sys", "ip link add Neptune type veth peer name router")
run("ip addr add 192.168.1.20/24 dev Neptune", "ip link set Neptune up", "ip link set router up")
while guest_addresses("0.0.0.0") != ["192.168.1.20"]:
    pass
TUN, TAP = 1, 2
for name, kind, prefix in [
    ("proton0", TUN, 32), ("nordlynx", TUN, 16), ("CloudflareWARP", TUN, 32), ("ppp0", TUN, 32),
    ("cscotun0", TUN, 20), ("gpd0", TUN, 32), ("fct1", TUN, 24), ("office", TAP, 24),
]:
    with open("/dev/net/tun", "r+b", buffering=0) as device:
        fcntl.ioctl(device, 0x400454CA, struct.pack("16sH22x", name.encode(), kind))  # TUNSETIFF
        run(f"ip addr add 10.2.0.2/{prefix} dev {name}", f"ip link set {name} up")
        run(f"ip route add default dev {name}")
        print(*guest_addresses("0.0.0.0"))
"""


def test_the_network_beneath_a_real_vpn_comes_first():
    alone = ["unshare", "--net", "--mount"]
    if (
        sys.platform != "linux"
        or subprocess.run([*alone, "ip", "tuntap", "add", "mode", "tun"]).returncode
    ):
        pytest.skip("no network namespace with a tun device can be made here")
    command = [*alone, sys.executable, "-c", WITH_EACH_VPN]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert run.stdout.splitlines() == ["192.168.1.20 10.2.0.2"] * 8, run.stderr


async def test_the_host_chooses_an_address_for_as_long_as_it_exists(opened, tmp_path, monkeypatch):
    machine, drawn, make = opened.hall.admission.guest_addresses, [], segno.make
    monkeypatch.setattr(segno, "make", lambda url, **how: drawn.append(url) or make(url, **how))
    machine.update(["10.0.0.1", "10.0.0.2"])
    async with guest("plain", opened.port) as host:
        await host.hello("Teacher", host_key=host_key.read(tmp_path / "hall"))

        async def listed(**fields):
            return (await host.ask("addresses", **fields))["addresses"]

        assert await listed(use="10.0.0.2") == ["10.0.0.2", "10.0.0.1"]
        url = f"http://10.0.0.2:{opened.port}/"
        assert (await host.ask("about"))["hall"]["page"]["url"] == url
        await exchange(opened.port, b"GET /qr.svg?room=&at=x HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert drawn == [url]
        assert "10.0.0.2 or 10.0.0.1" in (await host.ask("addresses", use="elsewhere"))["message"]
        machine.update(["10.0.0.3", "10.0.0.2"])
        assert await listed() == ["10.0.0.2", "10.0.0.3"]
        machine.update(["10.0.0.3"])
        machine.update(["10.0.0.3", "10.0.0.2"])
        assert await listed() == ["10.0.0.3", "10.0.0.2"]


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
