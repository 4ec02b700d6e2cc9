"""The pictures that authors may choose are the ones that the browser can draw."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from toadstool_games.spilled.engine.art import CRITTER_ART

PORTRAITS = Path(__file__).parents[2] / "frontend/src/spilled/art/portraits.ts"


def test_every_critter_picture_is_bundled():
    assert sorted(re.findall(r'"icon:([\w-]+)', PORTRAITS.read_text())) == sorted(CRITTER_ART)


def test_the_admins_card_follows_its_attribute_and_styles_nothing_else(visitor):
    visitor.allow("favicon.ico")
    page = visitor()
    page.goto("/admin/login/")
    styles = """() => [...document.querySelectorAll("h1, a, input, label")].map((element) => {
        const style = getComputedStyle(element);
        return [...style].map((property) => style.getPropertyValue(property));
    })"""
    before = page.evaluate(styles)
    page.add_style_tag(url="/static/toadstool/spilled-card.css")
    page.add_script_tag(url="/static/toadstool/spilled-card.js")
    page.evaluate("document.body.append(Object.assign(document.createElement('div'), {id: 'preview'}))")
    preview = page.locator("#preview")

    def show(face):
        preview.evaluate("(element, face) => { element.dataset.card = face; }", json.dumps(face))

    show({"name": "<i>Yeti</i>", "art": "constructor", "baskets": 2, "time": 3, "text": ["It roars."]})
    expect(preview).to_contain_text("<i>Yeti</i>: 2 baskets, 3 time")
    expect(preview.locator("img")).not_to_have_js_property("naturalWidth", 0)
    show({"name": "Moon", "art": "unheard-of", "room": 3, "text": []})
    expect(preview.locator(".sp-landscape svg")).to_be_visible()
    assert page.evaluate(styles) == before
