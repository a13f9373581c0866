from tests.scoreboard.conftest import open_room, room, visit  # noqa: F401
from tests.settings.conftest import cabinet  # noqa: F401
