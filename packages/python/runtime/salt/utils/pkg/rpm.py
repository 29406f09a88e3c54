import platform
import subprocess

from salt.utils.path import which


def get_osarch():
    if not which("rpm"):
        return platform.machine()
    return (
        subprocess.run([which("rpm"), "--eval", "%{_host_cpu}"], stdout=subprocess.PIPE).stdout.decode().strip()
        or "unknown"
    )
