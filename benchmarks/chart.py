"""The bar chart in docs/performance.md."""

import html
import math
from pathlib import Path

_LEFT, _TOP, _PLOT, _ROW = 170, 50, 480, 30
_COLOURS = ("#9db8d9", "#2563b0")


def write_chart(leads: dict[str, tuple[float, float]], path: Path) -> None:
    """For each workload: times faster than the fastest peer, on one thread and on all."""
    most = math.ceil(max(max(pair) for pair in leads.values()))
    unit, bottom = _PLOT / most, _TOP + _ROW * len(leads)
    parts = [
        '<rect width="100%" height="100%" fill="white"/>',
        _text(10, 22, "Times faster than the fastest peer", 'font-weight="bold" font-size="14"'),
    ]
    for x, colour, label in zip((420, 520), _COLOURS, ("1 thread", "all threads"), strict=True):
        parts += [_bar(x, 12, 12, colour), _text(x + 16, 22, label)]
    for tick in range(1, most + 1):
        x, colour = _LEFT + tick * unit, "#c0392b" if tick == 1 else "#e3e3e3"
        parts.append(f'<path d="M{x:.0f} {_TOP - 6}V{bottom}" stroke="{colour}"/>')
        parts.append(_text(x, bottom + 16, f"{tick}×", 'text-anchor="middle"'))
    for row, (name, pair) in enumerate(leads.items()):
        y = _TOP + _ROW * row
        parts.append(_text(_LEFT - 8, y + 15, name, 'text-anchor="end"'))
        for offset, lead, colour in zip((0, 11), pair, _COLOURS, strict=True):
            parts.append(_bar(_LEFT, y + offset, lead * unit, colour))
        parts.append(_text(_LEFT + pair[1] * unit + 4, y + 21, f"{pair[1]:.1f}"))
    size = f'width="{_LEFT + _PLOT + 40}" height="{bottom + 26}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    path.write_text("\n".join([opening, *parts, "</svg>\n"]), encoding="utf-8")


def _bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="11" fill="{colour}"/>'


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{html.escape(words)}</text>'
