"""The release of Salt whose behaviour salt-ts matches."""

from salt_ts import host

__version__ = host.ask("version")
__version_info__ = tuple(int(part) for part in __version__.split("."))
