"""Golly's functions for files."""

import gzip
import os
from collections.abc import Callable
from pathlib import Path

from .._errors import ArgumentError
from .._io.bundles import is_script
from .._loading import load
from .._pattern import Pattern
from ..library import golly_folder
from ..support.files import atomic_write
from .cell_lists import CellList, cell_list, pattern_of
from .workspace import Functions, Workspace, fitted, on_the_plane

_FORMATS = {"rle": "rle", "rle.gz": "rle", "mc": "macrocell", "mc.gz": "macrocell"}
_DOCUMENTS = ".htm", ".html", ".txt", ".doc"
_ALL_FILES = "All files (*)|*"


class Filing(Functions):
    def __init__(
        self, workspace: Workspace, run: Callable[[Path], object], home: Path | None
    ) -> None:
        """`run` runs another script. `home` is the copy of Golly that this one belongs to."""
        super().__init__(workspace)
        self._run, self._home = run, home

    def open(self, filename: str, remember: bool = False) -> None:
        path, work = Path(filename).absolute(), self._work
        if is_script(path.suffix):
            self._run(path)
        elif path.suffix.lower() in _DOCUMENTS or "readme" in path.name.lower():
            self._host.show(f"The script wants you to read {path}")
        else:
            work.start(pattern := load(path), path.name, path)
            if ".mc" in path.suffixes and work.shared.algorithm == "QuickLife":
                work.shared.choose_algorithm("HashLife")
            work.camera = fitted(work.camera, pattern)

    def save(self, filename: str, format: str, remember: bool = False) -> None:
        if (format := format.lower()) not in _FORMATS:
            raise ArgumentError(f"the format is {', '.join(_FORMATS)}, not {format!r}")
        path = Path(filename).absolute()
        self._write(self._work.pattern, path, format)
        self._work.sheet.name, self._work.shared.path = path.name, path

    def load(self, filename: str) -> CellList:
        return cell_list(on_the_plane(load(Path(filename).absolute())).at_origin())

    def store(self, cell_list: CellList, filename: str, description: str | None = None) -> None:
        now = self._work.pattern
        pattern = pattern_of(cell_list, now.rule).replace(generation=now.generation)
        self._write(pattern, Path(filename), "rle")

    def opendialog(
        self,
        title: str = "Choose a file",
        filetypes: str = _ALL_FILES,
        initialdir: str = "",
        initialfname: str = "",
        mustexist: bool = True,
    ) -> str:
        mode = "folder" if filetypes == "dir" else "open" if mustexist else "save"
        return self._choose(title, filetypes, Path(initialdir, initialfname), mode)

    def savedialog(
        self,
        title: str = "Choose a save location and filename",
        filetypes: str = _ALL_FILES,
        initialdir: str = "",
        initialfname: str = "",
        suppressprompt: bool = False,
    ) -> str:
        return self._choose(title, filetypes, Path(initialdir, initialfname), "save")

    def getdir(self, dirname: str) -> str:
        if not (folder := self._work.folders.get(dirname)):
            folder = self._usual_folder(dirname)
            folder.mkdir(parents=True, exist_ok=True)
        return f"{folder}{os.sep}"

    def setdir(self, dirname: str, dirpath: str) -> None:
        """It lasts until the script ends."""
        if dirname not in ("rules", "files", "download", "patterns", "scripts"):
            raise ArgumentError(f"the folder {dirname!r} cannot be changed")
        if not Path(dirpath).is_dir():
            raise ArgumentError(f"{dirpath} is not a folder")
        self._work.folders[dirname] = Path(dirpath).absolute()

    def appdir(self) -> str:
        return self.getdir("app")

    def datadir(self) -> str:
        return self.getdir("data")

    def getinfo(self) -> str:
        pattern = self._work.pattern
        lines = [f"#N {pattern.name}"] * bool(pattern.name) + [f"#C {c}" for c in pattern.comments]
        return "".join(f"{line}\n" for line in lines)

    def getpath(self) -> str:
        return str(self._work.shared.path or "")

    def _usual_folder(self, name: str) -> Path:
        if name in ("data", "rules", "temp"):
            return self._host.folder(name)
        if name == "download":
            return self._host.folder("data") / "downloads"
        if name not in ("app", "files", "patterns", "scripts"):
            raise ArgumentError(f"there is no folder called {name!r}")
        patterns = golly_folder()
        return self._home or (patterns.parent if patterns else self._host.folder("data"))

    def _write(self, pattern: Pattern, path: Path, format: str) -> None:
        if not (self._work.options.get("savexrle", 1) or pattern.rule.board or "mc" in format):
            pattern = pattern.at_origin().replace(generation=0)
        text = pattern.dumps(_FORMATS[format]).encode()
        with atomic_write(path) as file:
            file.write(gzip.compress(text) if format.endswith(".gz") else text)

    def _choose(self, title: str, filetypes: str, start: Path, mode: str) -> str:
        names, patterns = filetypes.split("|")[::2], filetypes.split("|")[1::2]
        kinds = {
            name.partition("(")[0].strip(): each.replace(";", " ")
            for name, each in zip(names, patterns, strict=False)
        }
        chosen = self._host.choose_file(title, kinds or {"All files": "*"}, start.absolute(), mode)
        return f"{chosen}{os.sep * (mode == 'folder')}" if chosen else ""
