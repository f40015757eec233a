"""A line chart as a small SVG file, so that the benchmarks need no plotting library."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from spacy_hindi_ner.corpus.files import output_file

_WIDTH, _HEIGHT = 600, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 470, 16, 292
_COLOURS = ("#0072b2", "#d55e00", "#666666")
_LINE_HEIGHT = 15


def write_plot(
    curves: Mapping[str, Sequence[tuple[int, float]]], x_title: str, y_title: str, path: Path
) -> None:
    xs, ys = zip(*(point for points in curves.values() for point in points), strict=True)
    low, high = math.floor(min(ys)), math.floor(max(ys)) + 1

    def place(x: float, y: float) -> tuple[int, int]:
        across, up = x / max(xs), (y - low) / (high - low)
        return round(_LEFT + across * (_RIGHT - _LEFT)), round(_BOTTOM - up * (_BOTTOM - _TOP))

    def text(x: float, y: float, words: object, anchor: str, more: str = "") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{words}</text>'

    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for value in range(low, high + 1):
        _, y = place(0, value)
        parts.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#e2e2e2"/>')
        parts.append(text(_LEFT - 8, y + 4, value, "end"))
    parts += [text(place(x, low)[0], _BOTTOM + 18, f"{x:,}", "middle") for x in sorted(set(xs))]
    parts.append(text((_LEFT + _RIGHT) / 2, _HEIGHT - 8, x_title, "middle"))
    parts.append(text(-(_TOP + _BOTTOM) / 2, 18, y_title, "middle", 'transform="rotate(-90)"'))
    free = 0  # Names stand at the ends of their lines, pushed down where they would overlap.
    for name, colour in sorted(
        zip(curves, _COLOURS, strict=False), key=lambda c: -curves[c[0]][-1][1]
    ):
        points = [place(*point) for point in curves[name]]
        line = "L".join(f"{x} {y}" for x, y in points)
        parts.append(f'<path d="M{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in points]
        y = max(points[-1][1] + 4, free)
        parts.append(
            text(_RIGHT + 10, y, f"{name} {curves[name][-1][1]}", "start", f'fill="{colour}"')
        )
        free = y + _LINE_HEIGHT
    with output_file(path) as file:
        size = f'width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif" font-size="13"'
        print(
            f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
            *parts,
            "</svg>",
            sep="\n",
            file=file,
        )
