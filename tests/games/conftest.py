import pytest

from tests.games.pinball_rig import CABINET, NO_TIME_POINTS


@pytest.fixture
def table(bench, tmp_path):
    """Pinball on the table that `text` gives."""

    def table(text, launch=True, **options):
        (tmp_path / "table.toml").write_text(text)
        made = bench("pinball", config=CABINET, table=tmp_path / "table.toml", **NO_TIME_POINTS | options)
        if launch:
            made.tap("launch")
        return made

    return table
