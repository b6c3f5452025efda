"""Where the table listens, and where guests are told to find it."""

import errno
import ipaddress
import re
import socket

from encounters.disk import reason
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable

_ANNOUNCED = re.compile(r"(?:(?P<name>\w[\w.-]*)|\[(?P<six>[0-9a-fA-F:.]+)\])(?::(?P<port>[0-9]{1,5}))?")


def listen_on(address: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)
        family, _kind, _protocol, _name, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        both = place[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(place, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            message = _("Port {port} is in use, perhaps by another table. Choose another with --port.", port=port)
        elif code == errno.EACCES:
            message = _("Port {port} is reserved by the system. Choose one above 1023 with --port.", port=port)
        else:
            message = _(
                "Fracas cannot listen on “{address}”: {reason}. Give an address of this computer, or 0.0.0.0 for all.",
                address=printable(address),
                reason=reason(error) if isinstance(error, OSError) else error,
            )
        raise Refused(message) from None


def announced(listener: socket.socket, given: str | None) -> tuple[str, int]:
    """The host and port for the `ssh` lines. Nothing outside is asked what this computer's address is."""
    address, port = listener.getsockname()[:2]
    if given is None:
        return socket.gethostname() if ipaddress.ip_address(address).is_unspecified else address, port
    parts = _ANNOUNCED.fullmatch(given)
    if not parts or not 0 < int(parts["port"] or port) < 2**16:
        raise Refused(_("--announce takes HOST or HOST:PORT, not “{given}”.", given=printable(given)))
    return parts["name"] or parts["six"], int(parts["port"] or port)
