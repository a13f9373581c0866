"""The manual's examples, keys and links are true."""

import re
from pathlib import Path

import pytest

from arcade.api.settings import settings_of
from arcade.config.file import parse_config
from arcade.config.tables import as_table
from arcade.games import GAMES, LATER_GAMES
from arcade.runtime.catalogue import Catalogue
from tests.writing.manual import REFERENCE, TUTORIAL

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
MANUAL = "\n".join(PAGES.values())
# tests/writing/test_manual.py runs the examples of the tutorial and the reference.
OTHER_PAGES = "\n".join(text for text in PAGES.values() if text not in (TUTORIAL, REFERENCE))


def blocks(language, pages=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", pages, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("text", blocks("toml"), ids=lambda text: text[:25])
def test_each_config_is_valid(text):
    assert Catalogue(config := parse_config(text, ROOT)).settings
    assert config.inputs


def test_code_on_any_other_page_is_quoted_from_a_tested_file():
    sources = "".join(
        path.read_text() for top in ("examples", "arcade") for path in ROOT.glob(f"{top}/**/*.py")
    )

    assert [code for code in blocks("python", OTHER_PAGES) if code not in sources] == []


def test_the_typed_recording_scores_what_the_page_says(cli, tmp_path):
    (path := tmp_path / "typed.jsonl").write_text(blocks("jsonl")[0])

    assert cli("replay", path)[1].endswith('"scores": [200]}\n')


def test_every_key_is_described():
    tables = as_table(parse_config("")).values()
    keys = [key for table in tables if isinstance(table, dict) for key in table]
    keys += [key for game in (*GAMES, *LATER_GAMES) for key in settings_of(game)]

    assert " ".join(key for key in keys if not re.search(rf"`[\w.]*\b{key}\b", MANUAL)) == ""


def test_every_make_target_exists():
    targets = re.findall(
        r"^([a-z-]+):", "".join(p.read_text() for p in [ROOT / "Makefile", *ROOT.glob("*/rules.mk")]), re.M
    )

    assert set(re.findall(r"(?:`|^|sudo )make ([a-z-]+)(?=`|$| +#| [A-Z]+=)", MANUAL, re.MULTILINE)) <= set(
        targets
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in PAGES[ROOT / "README.md"]
    ] == []
