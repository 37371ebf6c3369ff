"""Golly's functions for messages, prompts, events and options."""

import re
import sys
from operator import index
from types import ModuleType

from .._errors import ArgumentError
from .._geometry import Rect
from .._io.bundles import is_script
from ..support.numbers import digits
from .cell_lists import check_state
from .host import Exit
from .workspace import ALGORITHMS, Functions, Workspace

# With Golly's defaults. Only autofit, drawingstate and savexrle have any effect here.
_OFF = """autofit fullscreen hashing hyperspeed mindelay showallstates showbuttons showcellborders
    showexact showhashinfo showicons showlayerbar showoverlay showtimeline smartscale stacklayers
    swapcolors syncviews tilelayers"""
_ON = """drawingstate restoreview savexrle showboldlines showeditbar showfiles showgrid showpatterns
    showpopulation showprogress showscripts showscrollbars showstatusbar showtoolbar switchlayers
    synccursors"""
_OPTIONS = dict.fromkeys(_OFF.split(), 0) | dict.fromkeys(_ON.split(), 1)
_OPTIONS |= {"boldspacing": 10, "maxdelay": 2000, "opacity": 80}
_RANGES = {"boldspacing": (2, 1000), "maxdelay": (0, 5000), "mindelay": (0, 5000)} | {
    "opacity": (1, 100),
    "showbuttons": (0, 4),
}
_COLOURS = {
    "border": (128, 128, 128),
    "paste": (255, 0, 0),
    "select": (75, 175, 0),
} | dict.fromkeys([*ALGORITHMS, "RuleTable", "RuleTree", "hashing", "nothashing"], (255, 255, 206))
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CHARACTERS = {"space": " ", "tab": "\t", "return": "\r", "delete": "\b"} | {
    name: chr(28 + at) for at, name in enumerate(_ARROWS)
}


class Talking(Functions):
    def __init__(self, workspace: Workspace, golly: ModuleType) -> None:
        super().__init__(workspace)
        self._colours, self._golly = dict(_COLOURS), golly

    def show(self, message: str) -> None:
        self._host.show(str(message))

    def error(self, message: str) -> None:
        self._host.show(str(message), is_error=True)

    def note(self, message: str, showCancel: bool = True) -> None:
        self._tell(message, False, showCancel)

    def warn(self, message: str, showCancel: bool = True) -> None:
        self._tell(message, True, showCancel)

    def getstring(self, prompt: str, initial: str = "", title: str = "") -> str:
        self._work.update()
        if (answer := self._host.ask(str(prompt), str(initial), str(title))) is None:
            raise Exit
        return answer

    def query(
        self,
        query: str,
        message: str,
        labelYes: str = "Yes",
        labelNo: str = "No",
        labelCancel: str = "Cancel",
    ) -> str:
        self._work.update()
        return self._host.choose(query, message, [labelYes, labelNo, *filter(None, [labelCancel])])

    def exit(self, message: str = "") -> None:
        if message:
            self.show(message)
        raise Exit

    def stderr(self, message: str) -> None:
        print(message, end="", file=sys.stderr)

    def help(self, filename: str) -> None:
        self.show(f"The script wants you to read {filename}")

    def check(self, flag: bool) -> None:
        """Clicks never reach a pattern while a script runs, so this has nothing to do."""

    def os(self) -> str:
        return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")

    def sound(self, command: str = "", soundfile: str = "", level: float = 1.0) -> int | str | None:
        """There is no sound, which 0 says."""
        return 0 if not command else "stopped" if command == "state" else None

    # Options.

    def getoption(self, name: str) -> int:
        if name not in _OPTIONS:
            raise ArgumentError(f"there is no option {name!r}")
        if name == "drawingstate":
            return min(self._host.drawing_state, self._work.universe.states - 1)
        return self._work.options.get(name, _OPTIONS[name])

    def setoption(self, name: str, value: int) -> int:
        old, (least, most) = self.getoption(name), _RANGES.get(name, (0, 1))
        if name == "drawingstate":
            check_state(index(value), self._work.universe.rule)
            self._host.drawing_state = int(value)
        else:
            self._work.options[name] = min(max(index(value), least), most)
        return old

    def getcolor(self, name: str) -> tuple[int, int, int]:
        if found := re.fullmatch("livecells[0-9]?|(deadcells)", name):  # Golly 1's names
            _, red, green, blue = self._golly.getcolors(0 if found[1] else 1)
            return red, green, blue
        if name not in self._colours:
            raise ArgumentError(f"there is no colour {name!r}")
        return self._colours[name]

    def setcolor(self, name: str, r: int, g: int, b: int) -> tuple[int, int, int]:
        old, self._colours[name] = self.getcolor(name), (r, g, b)
        return old

    # Events.

    def getevent(self, get: bool = True) -> str:
        if get:
            return self._host.next_event()
        self._host.release_events()
        return ""

    def getkey(self) -> str:
        match self.getevent().split():
            case "key", name, modifiers:
                letter = _CHARACTERS.get(name, name.upper() if modifiers == "shift" else name)
                return letter * (len(letter) == 1)
        return ""

    def getxy(self) -> str:
        cell, board = self._host.pointer, self._work.universe.rule.board
        if not cell or (board and not board.clip(Rect(*cell, 1, 1)).contains(cell)):
            return ""
        return " ".join(map(digits, cell))

    def doevent(self, event: str) -> None:
        work = self._work
        match event.split():
            case [] | ["kup" | "mup", _]:
                return
            case ["zoomin" | "zoomout" as way, x, y]:
                work.camera = work.camera.zoomed(1 if way == "zoomin" else -1, int(x), int(y))
                work.update()
            case ["key", name, modifiers] if self._do_key(name, modifiers.replace("cmd", "ctrl")):
                work.update()
            case ["file", _, *_] if not is_script(event):
                self._golly.open(event.removeprefix("file "))
            case _ if not self._host.do_event(event):
                raise ArgumentError(f"the event {event!r} cannot be carried out here")

    def dokey(self, key: str) -> None:
        if key:
            name = next((name for name, each in _CHARACTERS.items() if each == key[0]), key[0])
            self.doevent(f"key {name.lower()} {'shift' if name.isupper() else 'none'}")

    def _do_key(self, name: str, modifiers: str) -> bool:
        """Golly's usual keys for the commands that act on the pattern or the view."""
        g, work = self._golly, self._work
        match name, modifiers, bool(work.shared.selection):
            case "space", "none", _:
                g.run(1)
            case "tab", "none", _:
                g.step()
            case "+" | "=" | "-" | "_", "none", _:
                g.setstep(g.getstep() + (1 if name in "+=" else -1))
            case "r", "ctrl", _:
                g.reset()
            case "]" | "[", "none", _:
                g.setmag(g.getmag() + (1 if name == "]" else -1))
            case "f", "none", _:
                g.fit()
            case "f", "shift", True:
                g.fitsel()
            case "m", "none", _:
                g.setpos("0", "0")
            case _, "none", _ if name in _ARROWS:
                work.camera = work.camera.panned(*(64 * way for way in _ARROWS[name]))
            case "a" | "k", "none" | "ctrl", _:
                g.select(g.getrect() if name == "a" else [])
            case "s", "none", True:
                g.shrink()
                g.fitsel()
            case "delete", "none" | "shift", True:
                g.clear(modifiers == "shift")
            case "x" | "y", "none", True:
                g.flip(name == "y")
            case ">" | "<", "none", True:
                g.rotate(name == "<")
            case "c" | "x", "ctrl", True:
                (g.copy if name == "c" else g.cut)()
            case _:
                return False
        return True

    def _tell(self, message: str, is_warning: bool, can_cancel: bool) -> None:
        self._work.update()
        if not self._host.tell(str(message), is_warning, bool(can_cancel)):
            raise Exit
