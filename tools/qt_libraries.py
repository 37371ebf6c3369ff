"""See that Qt's system libraries are there: install them if we may, or else say how.

Without --desktop, only those that Qt needs with no display.
"""

import ctypes
import os
import shutil
import subprocess
import sys

# Debian's package, and a library that shows it to be installed.
OFFSCREEN = {
    "libgl1": "libGL.so.1",
    "libegl1": "libEGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libdbus-1-3": "libdbus-1.so.3",
    "libfontconfig1": "libfontconfig.so.1",
    "libxkbcommon0": "libxkbcommon.so.0",
}
DESKTOP = {
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def main() -> None:
    needed = OFFSCREEN | (DESKTOP if "--desktop" in sys.argv else {})
    missing = [package for package, library in needed.items() if not loads(library)]
    if not missing:
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        sys.exit(
            f"Qt needs these system libraries: {', '.join(needed[name] for name in missing)}\n"
            f"On Debian or Ubuntu: sudo apt-get install {' '.join(missing)}"
        )
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", *missing], check=True, env=unattended)


if __name__ == "__main__" and sys.platform == "linux":
    main()
