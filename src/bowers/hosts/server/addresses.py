"""Where the server is: the names it answers to and the link it gives to friends."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from bowers.hosts.server.errors import CannotServe

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
# Bridges to containers and virtual machines, and tunnels, are seldom where the friends are.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|vmware|hyper-v|tun|tap|wg|tailscale", re.I)


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def visitor_address(client: tuple[str, int] | None) -> str:
    """What limits go by. With IPv6 a household has a whole /64, and may use any address in it."""
    name = client[0] if client else ""
    address = _address(name) if ":" in name else None
    if not isinstance(address, ipaddress.IPv6Address):
        return name
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _name_in(host: str) -> str | None:
    match = _HOST.fullmatch(host.lower())
    return match and (match["six"] or match["name"])


def http_url(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces, the likeliest to reach friends first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = _address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not (address.is_loopback or address.is_link_local):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                found.append((virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]


def public_origin(url: str) -> str:
    """`--url` as a browser would write it in an Origin header."""
    problem = CannotServe(f"--url must be like https://cards.example.org, with no path; {url!r} is not.")
    try:
        parts = urlsplit(url.lower())
        usual_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        raise problem from None
    if not _name_in(parts.netloc) or parts.path.strip("/") or parts.query or parts.fragment:
        raise problem
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual_port else parts.netloc}"


@dataclass(frozen=True)
class Site:
    own: str
    """The address to open on this machine."""
    shared: tuple[str, ...]
    """Addresses for other machines, the best first."""
    public: str | None
    names: frozenset[str]
    invitation: str | None = None
    """For the first member of an invite-only server, if it started with none."""

    @classmethod
    def of(cls, host: str, port: int, public: str | None) -> "Site":
        address = _address(host)
        everywhere = address is not None and address.is_unspecified
        reachable = lan_addresses() if everywhere else [] if is_loopback(host) else [host]
        machine = socket.gethostname().lower()
        names = {"localhost", host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        if public:
            names.add(urlsplit(public).hostname or "")
        shared = (public,) if public else tuple(http_url(name, port) for name in reachable)
        return cls(http_url("127.0.0.1" if everywhere else host, port), shared, public, frozenset(names))

    def answers_to(self, host: str) -> bool:
        """A stranger can point a name of his own at this machine, but a bare address is nobody's."""
        name = _name_in(host)
        return name is not None and (name in self.names or _address(name) is not None)

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (self.public, f"http://{host.lower()}", f"https://{host.lower()}")

    def for_friends(self, host: str) -> str:
        """The server's address for the friends of someone who reached it as `host`."""
        here = is_loopback(_name_in(host) or "")
        return self.shared[0] if self.public or (here and self.shared) else f"http://{host}"

    def link(self, host: str, code: str, page: str = "t") -> str:
        return f"{self.for_friends(host)}/{page}/{code}"
