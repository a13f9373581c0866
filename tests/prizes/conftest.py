from tests.scoreboard.conftest import open_room, visit  # noqa: F401
from tests.settings.conftest import cabinet, editor, live  # noqa: F401
