"""Places lines one under another, so that none crosses the edge of its room or the glass's seam."""

from collections.abc import Sequence

from arcade.drivers.layout.glass import Box, Glass, Page
from arcade.drivers.layout.lines import Line


def stack(lines: Sequence[Line], room: Box, glass: Glass) -> Page | None:
    """The lines about the middle of the room, or None if they do not fit."""
    above = glass.seam - room.top
    if not 0 < above < room.height:
        return _spread(lines, room, glass)
    upper, lower = room._replace(height=above), room._replace(top=glass.seam, height=room.height - above)
    # A title gets a narrow band at the top to itself. The other lines keep together, if they can.
    has_heading = len(lines) > 1 and lines[0].role == "title" != lines[1].role
    best = len(lines) if upper.height > lower.height else int(has_heading)
    for split in sorted(range(len(lines) + 1), key=lambda split: abs(split - best)):
        first, second = _spread(lines[:split], upper, glass), _spread(lines[split:], lower, glass)
        if first is not None and second is not None:
            return first + second
    return None


def paginate(lines: Sequence[Line], room: Box, glass: Glass) -> list[Page]:
    """As many lines to a page as fit. There are no pages if a line is too tall for the room."""
    pages: list[Page] = []
    start = 0
    for end in range(1, len(lines) + 1):
        if pages and (longer := stack(lines[start:end], room, glass)):
            pages[-1] = longer
        elif fresh := stack(lines[end - 1 : end], room, glass):
            pages.append(fresh)
            start = end - 1
        else:
            return []
    return pages or [()]


def hang(lines: Sequence[Line], room: Box, glass: Glass) -> tuple[Page, int]:
    """The lines at the foot of the room, and the top of the first."""
    page: Page = ()
    top = room.top + room.height - glass.hint_leading
    for line in reversed(lines):
        would_cross = top - line.height < glass.seam < top
        top = (glass.seam if would_cross else top) - line.height
        page = _placed(line, room.left, top) + page
        top -= glass.hint_leading
    return page, top


def _spread(lines: Sequence[Line], room: Box, glass: Glass) -> Page | None:
    spare = room.height - sum(line.height for line in lines)
    if spare < 0:
        return None
    gap = min(glass.leading, spare // max(1, len(lines)))
    spare -= gap * max(0, len(lines) - 1)
    tops = [room.top + sum(line.height + gap for line in lines[:n]) for n in range(len(lines))]
    numbers = [top for top, line in zip(tops, lines, strict=True) if line.role == "number"][:1]
    on_grid = range(-numbers[0] % glass.grid, spare + 1, glass.grid) if numbers else range(spare + 1)
    if gap and not on_grid:
        return _spread(lines, room, glass._replace(leading=gap - 1))
    down = min(on_grid or [spare // 2], key=lambda down: abs(2 * down - spare))
    return tuple(
        piece for line, top in zip(lines, tops, strict=True) for piece in _placed(line, room.left, top + down)
    )


def _placed(line: Line, left: int, top: int) -> Page:
    return tuple(piece._replace(left=piece.left + left, top=piece.top + top) for piece in line.pieces)
