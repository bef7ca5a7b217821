import re
from importlib.resources import files

import pytest

from kakehashi.drawing.translation import japanese, say_for_script, say_in

# A literal that is given to `say`, the text of an element marked data-say, or an aria-label.
MESSAGE = re.compile(r'say\("([^"]+)"|data-say>([^<{]+)<|aria-label="([^"{]+)"')


def templates(package):
    folder = files(package) / "templates"
    found = [*folder.rglob("*.html"), *folder.rglob("*.js")]
    return [each.read_text("utf-8") for each in found if "alignment" not in each.parts]


@pytest.mark.parametrize(("page", "room"), [("report", "display"), ("site", "serve")])
def test_every_message_has_its_japanese_with_the_same_slots(page, room):
    text = "".join(templates(f"kakehashi.{room}"))
    used = {"".join(groups) for groups in MESSAGE.findall(text)}
    assert len(used) > 40
    assert used - japanese(page).keys() == set()
    for english, translated in japanese(page).items():
        assert re.findall(r"\{\d\}", english) == sorted(re.findall(r"\{\d\}", translated))


@pytest.mark.parametrize("say", [say_in("en"), say_in("ja"), say_for_script])
def test_what_fills_a_message_stays_text(say):
    assert "&lt;b&gt;{1}" in say("Table {0}", "<b>{1}")
