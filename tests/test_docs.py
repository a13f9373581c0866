"""The manual's examples, keys and links are true."""

import re
import runpy
from pathlib import Path

import pytest

from arcade import Option, Setting
from arcade.api.settings import Configurable
from arcade.config.file import parse_config
from arcade.config.tables import Table
from arcade.runtime.catalogue import Catalogue
from tests.writing.manual import REFERENCE, TUTORIAL

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text() for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("[!.]*/*.md")])}
MANUAL = "\n".join(PAGES.values())
# tests/writing/test_manual.py runs the examples of the tutorial and the reference.
OTHER_PAGES = "\n".join(text for text in PAGES.values() if text not in (TUTORIAL, REFERENCE))
KEYS = runpy.run_path(str(ROOT / "docs/keys.py"))


def blocks(language, pages=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```", pages, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("text", blocks("toml"), ids=lambda text: text[:25])
def test_each_config_is_valid(text):
    assert Catalogue(config := parse_config(text, ROOT)).settings
    assert config.inputs


def test_the_stall_s_lines_can_end_the_skee_ball_config():
    [lines] = blocks("ini", PAGES[ROOT / "docs/stall.md"])
    config = parse_config((ROOT / "examples/configs/skee-ball.toml").read_text() + lines, ROOT)

    assert Catalogue(config).as_table()["throws"]["prizes"][1]["fire"] == "sweets"


def test_code_on_any_other_page_is_quoted_from_a_tested_file():
    sources = "".join(
        path.read_text() for top in ("examples", "arcade") for path in ROOT.glob(f"{top}/**/*.py")
    )

    assert [code for code in blocks("python", OTHER_PAGES) if code not in sources] == []


def test_the_typed_recording_scores_what_the_page_says(cli, tmp_path):
    (path := tmp_path / "typed.jsonl").write_text(blocks("jsonl")[0])

    assert cli("replay", path)[1].endswith('"scores": [200]}\n')


def test_the_list_of_keys_is_current():
    assert PAGES[ROOT / "docs/keys.md"] == KEYS["page"](), "run: make keys"


def test_a_new_table_gets_a_section_of_the_list_of_keys():
    class Horn(Configurable):
        toots = Option(2, [1, 2], scoring=True, label="Toots")
        gap_ms = Setting(50, low=10, high=90, label="Gap", unit="{n} ms", help="Between two toots.")

    class Car(Configurable):
        horn = Table(Horn)

    _, horn = KEYS["sections"](Car, "")

    assert horn.startswith("## `[horn]`")
    assert horn.splitlines()[-2:] == [
        "- **`toots`**†: 2 (1, 2).",
        "- `gap_ms`: 50 (10\N{EN DASH}90 ms). *Gap.* Between two toots.",
    ]


def test_every_make_target_exists():
    targets = re.findall(
        r"^([a-z-]+):", "".join(p.read_text() for p in [ROOT / "Makefile", *ROOT.glob("*/rules.mk")]), re.M
    )

    assert set(re.findall(r"(?:`|^|sudo )make ([a-z-]+)(?=`|$| +#| [A-Z]+=)", MANUAL, re.MULTILINE)) <= set(
        targets
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_each_page_that_code_or_a_message_names_exists():
    tops = ("arcade", "benchmarks", "deploy", "examples", "firmware", "image")
    kinds = (".py", ".js", ".html", ".toml", ".service", ".sh", ".ino", ".txt")
    sources = [path for top in tops for path in ROOT.glob(f"{top}/**/*") if path.suffix in kinds]
    named = {ROOT / page for path in sources for page in re.findall(r"\w+/[\w-]+\.md\b", path.read_text())}

    assert ROOT / "docs/parts.md" in named
    assert named - PAGES.keys() == set()


def test_the_readme_lists_every_page():
    listed = {ROOT / target for target in re.findall(r"\]\((.*?)\)", PAGES[ROOT / "README.md"])}

    assert PAGES.keys() - listed == {ROOT / "README.md"}
