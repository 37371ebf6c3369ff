"""Opening and saving."""

from collections.abc import Callable
from pathlib import Path

import hashlife
from hashlife import FormatError, Pattern
from hashlife._files import atomic_write
from hashlife._library import Entry

from .document import Document, State
from .settings import SettingsFile
from .worker import Crew, Job

_MOST_RECENT = 10


def read_pasted(text: str) -> Pattern:
    if not text.strip():
        raise FormatError("there is no text to read: copy a pattern first, such as its RLE")
    return hashlife.loads(text)


class Files:
    """Saving has a worker of its own, so that it need not wait for a jump."""

    def __init__(self, crew: Crew, document: Document, settings: SettingsFile) -> None:
        self.worker = crew.hire("files")
        self._document, self._settings, self._messages = document, settings, crew.messages

    def new(self) -> None:
        self._open("start a new pattern", "Untitled", Pattern)

    def open(self, source: str | Path, generation: int | None = None) -> None:
        """Open a file, or else a bundled pattern by its name."""

        def read(job: Job) -> tuple[State, Path | None]:
            state = State.starting_at(hashlife.load(source))
            if generation is not None:
                job.label = f"run {Path(source).name}"
                state = state.at(generation, job)
            return state, Path(source).resolve() if Path(source).is_file() else None

        self._replace_document(f"open {Path(source).name}", Path(source).name, read)

    def open_copy(self, entry: Entry) -> None:
        """Open a pattern from a collection, which Save must not write over."""
        self._open(f"open {entry.path.name}", entry.name, lambda: hashlife.load(entry.path))

    def open_text(self, text: str, title: str) -> None:
        self._open("open the text as a pattern", title, lambda: read_pasted(text))

    def save(
        self, path: Path, then: Callable[[], object], failed: Callable[[BaseException], object]
    ) -> None:
        """Write the generation on show; call `then` only if that succeeds."""
        document = self._document

        def write() -> None:
            state, history = document.state, document.history

            def saved(_: None) -> None:
                if document.history is history:  # else another document has been opened since
                    document.mark_saved(state, path)
                self._remember(path)
                then()

            self.worker.submit(
                f"save {path.name}", lambda _: state.pattern.save(path), saved, failed
            )

        document.worker.then(write)

    def after_saving(self, action: Callable[[], object]) -> None:
        """Call `action` once no file is being written, however long that takes."""

        def wait() -> None:
            if self.worker.idle:
                action()
            else:
                self.worker.submit("finish saving", lambda _: None, lambda _: action())

        self._document.worker.then(wait)

    def export(self, path: Path, contents: Callable[[], bytes]) -> None:
        """Write something other than the pattern. `contents` is called on the worker."""

        def write(_: Job) -> None:
            with atomic_write(path) as file:
                file.write(contents())

        self.worker.submit(
            f"export {path.name}", write, lambda _: self._messages.notice.emit(f"Exported {path}")
        )

    def _open(self, label: str, title: str, read: Callable[[], Pattern]) -> None:
        self._replace_document(label, title, lambda _: (State.starting_at(read()), None))

    def _replace_document(
        self, label: str, title: str, read: Callable[[Job], tuple[State, Path | None]]
    ) -> None:
        document = self._document

        def start(result: tuple[State, Path | None]) -> None:
            state, path = result
            document.start(state, title, path)
            if path:
                self._remember(path)

        document.load(label, read, start)

    def _remember(self, path: Path) -> None:
        others = [name for name in self._settings.current.recent if name != str(path)]
        self._settings.update(recent=[str(path), *others][:_MOST_RECENT])
