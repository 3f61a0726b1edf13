"""A city's water and parks as they fall on one map, and where the water's names have room."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tripwright.domain.core.language import Language
from tripwright.domain.places.coordinates import Position
from tripwright.domain.places.outlines import Outline, topmost_at
from tripwright.server.display.map_layout import (
    STEP,
    WIDTH,
    Box,
    Projection,
    along,
    covers_any,
    free_box,
    rounded_path,
    text_width,
)

# In pixels.
_THINNEST_LINE = 1.4
_SMALLEST_SHAPE = 4
_SHORTEST_EDGE = 1.5
_AREA_CORNER, _LINE_CORNER = 5, 12
_SHORTEST_NAMED_RIVER, _SMALLEST_NAMED_LAKE = 150, 900

_MOST_NAMES = 2


class Shape(NamedTuple):
    outline: Outline
    points: Sequence[complex]
    width: float
    """0 for an area."""

    @property
    def path(self) -> str:
        radius = max(_LINE_CORNER, self.width) if self.width else _AREA_CORNER
        return rounded_path(self.points, radius, is_closed=not self.width)


class WaterName(NamedTuple):
    text: str
    at: complex


def shapes_in_view(outlines: Sequence[Outline], projection: Projection) -> list[Shape]:
    shapes = []
    for outline in outlines:
        width = max(_THINNEST_LINE, outline.width * projection.scale) if outline.width else 0
        points = [projection.point(Position(*point)) for point in outline.points]
        if points := _needed(points, projection.height, margin=2 * width + _LINE_CORNER):
            shapes.append(Shape(outline, points, width))
    return shapes


def water_names(
    shapes: Sequence[Shape], projection: Projection, language: Language, taken: Sequence[Box], lines: Sequence[complex]
) -> list[WaterName]:
    """Of the water that takes up most of the map, each as near to its middle as there is room."""
    outlines, boxes = [shape.outline for shape in shapes], list(taken)
    grid = [complex(x, y) for x in range(0, WIDTH, STEP) for y in range(0, projection.height, STEP)]
    seen = topmost_at(np.array([projection.position(at) for at in grid]), outlines)
    spots: dict[str, list[complex]] = {}
    for number, shape in enumerate(shapes):
        if shape.outline.kind == "water" and (text := shape.outline.name_in(language)):
            area = [grid[cell] for cell in np.flatnonzero(seen == number)]
            spots.setdefault(text, []).extend(_spots_on(shape, area, projection))
    names: list[WaterName] = []
    for text, own in sorted(spots.items(), key=lambda named: -len(named[1]))[:_MOST_NAMES]:
        middle = sum(own) / max(1, len(own))
        for at in sorted(own, key=lambda at: (covers_any(at, text, lines), abs(at - middle))):
            if box := free_box(at, text_width(text), boxes, projection.height):
                names.append(WaterName(text, at))
                boxes.append(box)
                break
    return names


def _spots_on(shape: Shape, area: list[complex], projection: Projection) -> list[complex]:
    """Empty for water that is too small to name. A lake's are clear of its east and west shores."""
    if not shape.width:
        cells = set(area)
        is_large = len(area) * STEP**2 >= _SMALLEST_NAMED_LAKE
        return [at for at in area if {at - STEP, at + STEP} <= cells] if is_large else []
    in_view = [at for at in along(shape.points) if not _sides_passed(at, projection.height, 0)]
    return in_view if len(in_view) * STEP >= _SHORTEST_NAMED_RIVER else []


def _needed(points: list[complex], height: int, margin: float) -> list[complex]:
    """Without the points that change nothing on the map. Empty if the shape is off it, or too small to see."""
    sides = [_sides_passed(at, height, margin) for at in points]
    if frozenset.intersection(*sides) or max(abs(at - points[0]) for at in points) < _SMALLEST_SHAPE:
        return []
    kept = [0]
    for number in range(1, len(points) - 1):
        is_off_the_map = sides[kept[-1]] & sides[number] & sides[number + 1]
        if not is_off_the_map and abs(points[number] - points[kept[-1]]) >= _SHORTEST_EDGE:
            kept.append(number)
    return [points[number] for number in (*kept, -1)]


def _sides_passed(at: complex, height: int, margin: float) -> frozenset[str]:
    beyond = {"left": -at.real, "right": at.real - WIDTH, "top": -at.imag, "bottom": at.imag - height}
    return frozenset(side for side, pixels in beyond.items() if pixels > margin)
