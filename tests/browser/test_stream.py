"""The stream page, as OBS shows it."""

import base64

import pytest

from tests.browser.support import wait_until_live

# A Browser source's default Custom CSS, added as obs-browser's OnLoadEnd adds it.
AS_OBS_DOES = """() => {
  const style = document.createElement("style");
  style.append("body { background-color: rgba(0, 0, 0, 0); margin: 0px auto; overflow: hidden; }");
  document.head.append(style);
}"""
OPACITY_OF_CORNER = """async (png) => {
  const image = Object.assign(new Image(), {src: `data:image/png;base64,${png}`});
  await image.decode();
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return canvas.getImageData(0, 0, 1, 1).data[3];
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_custom_css_makes_the_background_transparent(visitor, server, theme):
    room, page = server.guest("Ann").create("festival"), visitor(theme=theme)
    page.goto(f"/rooms/{room['id']}/stream")
    wait_until_live(page)

    def opacity():
        corner = page.screenshot(omit_background=True, clip={"x": 0, "y": 0, "width": 1, "height": 1})
        return page.evaluate(OPACITY_OF_CORNER, base64.b64encode(corner).decode())

    assert opacity() == 255
    page.evaluate(AS_OBS_DOES)
    assert opacity() == 0


def test_no_other_page_takes_inline_styles(server):
    ann = server.guest("Ann")
    id = ann.create("festival", visibility="public")["id"]
    for path in ("", f"rooms/{id}", f"rooms/{id}/replay", f"rooms/{id}./stream", f"embed/{id}"):
        assert "unsafe" not in ann.get(f"{server.url}/{path}").headers["Content-Security-Policy"]
