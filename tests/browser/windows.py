"""One person's window in a browser that Playwright cannot drive. Each has cookies of its own."""

import json
from contextlib import suppress

from tests.support.server import eventually

ENTER, ESCAPE = "\ue007", "\ue00c"
FIND = """[...document.querySelectorAll({css})].filter((each) =>
  each.checkVisibility() && `${{each.ariaLabel}} ${{each.textContent}}`.includes({text}))[{index}]"""
# Its middle, once a press there would reach it.
AIM = """((target) => {{
  if (!target || target.disabled) return null;
  target.scrollIntoView({{ block: "center", behavior: "instant" }});
  const {{ left, top, width, height }} = target.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  return target.contains(document.elementFromPoint(x, y)) && {{ x, y }};
}})({target})"""


class DriverError(Exception):
    pass


class Window:
    """An element is named by a selector, and some of its text.

    A browser's subclass gives `goto`, `close`, `_run` for a script and `_perform` for input."""

    def evaluate(self, expression):
        return json.loads(self._run(f"(async () => JSON.stringify((await ({expression})) ?? null))()"))

    def until(self, expression):
        def value():
            with suppress(DriverError):  # the page is being replaced
                return self.evaluate(expression)

        try:
            return eventually(value, 30)
        except AssertionError as failure:
            shown = self.evaluate("document.body.innerText")
            raise AssertionError(f"{expression}\nThe page says:\n{shown}") from failure

    def sees(self, css, text=""):
        return self.until(f"({_find(css, text, 0)})?.outerHTML")

    def press(self, css, text="", index=0):
        point = self.until(AIM.format(target=_find(css, text, index)))
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", **point}, *clicks])

    def type_in(self, css, keys):
        """WebKit does not keep its place when something above loads late, so a press may miss."""
        eventually(lambda: self.press(css) or self.evaluate(f"document.activeElement.matches({css!r})"))
        self.type(keys)

    def type(self, keys):
        self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])


def _find(css, text, index):
    return FIND.format(css=json.dumps(css), text=json.dumps(text), index=index)
