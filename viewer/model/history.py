"""One undo and redo history, over edits and runs alike."""

from typing import Generic, TypeVar

T = TypeVar("T")

CAPACITY = 200
_ALWAYS_KEPT = 4


class History(Generic[T]):
    """Earlier and undone states, each with the label of the change next to it."""

    def __init__(self) -> None:
        self.past: list[tuple[str, T]] = []
        self.future: list[tuple[str, T]] = []
        self._gesture: object = None

    def record(self, label: str, before: T, gesture: object = None) -> None:
        """Note a change. Changes in a row with one `gesture`, such as a stroke, undo as one."""
        if gesture is None or gesture is not self._gesture:
            self.past = [*self.past[1 - CAPACITY :], (label, before)]
        self.future, self._gesture = [], gesture

    def undo(self, present: T) -> T:
        return self._move(self.past, self.future, present)

    def redo(self, present: T) -> T:
        return self._move(self.future, self.past, present)

    def shed(self) -> bool:
        """Forget the older half, to free its memory. Say whether anything went."""
        held = len(self.past)
        self.past = self.past[-max(held // 2, _ALWAYS_KEPT) :]
        return len(self.past) < held

    def _move(self, source: list[tuple[str, T]], target: list[tuple[str, T]], present: T) -> T:
        self._gesture = None
        if not source:
            return present
        label, state = source.pop()
        target.append((label, present))
        return state
