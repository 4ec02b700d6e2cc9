"""Writes docs/authors/reference/ from the code: python docs/build_reference.py

Griffe reads the source, so nothing is imported. A field is described by the comment beside or above it.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

import griffe

ROOT = Path(__file__).resolve().parents[1]
CONTRACT = ROOT / "frontend/src/sdk/contract.ts"
FOLDER = ROOT / "docs/authors/reference"
COMMAND = "python docs/build_reference.py"
NOTICE = f"<!-- Generated from the code. Edit the docstrings, and run `{COMMAND}`. -->"
LINE_LENGTH = 100


class Page(NamedTuple):
    module: str
    purpose: str
    first: tuple[str, ...] = ()  # the names that a newcomer needs first. The others follow in order.
    only: tuple[str, ...] = ()


PLAIN_RULES = ("Rules", "SealedRules", "Close")
PAGES = {
    "rules": Page(
        "toadstool.rules",
        "`GameRules`, actions, facts, views, dice, turns and results. Start here.",
        first=("GameRules", "Action", "Fact", "View", "Context", "Refusal", "Players", "Seats", "Dice"),
    ),
    "game": Page("toadstool.game", "What a package tells the server", first=("Game", "Variant")),
    "parts": Page("toadstool.parts", "A variant's optional methods, such as for bots, lists and gatherings"),
    "testing": Page("toadstool.testing", "The test kit", first=("given", "Room", "Outcome")),
    "server": Page("toadstool.server", "Routes, results and slow work"),
    "client": Page("toadstool.client", "Playing from another program", first=("join", "Player")),
    "agents": Page("toadstool.agents", "A game as a PettingZoo environment"),
    "plain-rules": Page(
        "toadstool.rules",
        "Rules that run their own start and ending. A new game does not need them.",
        only=PLAIN_RULES,
    ),
}
PLAIN_INTRODUCTION = """\
These protocols have no waiting room, clock or results for each seat, and seat at most 8. Their views give
their own `status`. The games that ship with Toadstool use them. For a new game, subclass
[`GameRules`](rules.md#gamerules)."""

# Members that only the server itself uses.
INTERNAL = {
    "Dice": {"from_secret", "recorded"},
    "Outlook": {"of"},
    "Room": {"replay"},
    "Seats": {"require_seated", "join", "hosted_by", "vacate"},
    "Table": {
        *("acted_at", "draws_used", "has_fixed_players", "last_played", "listed", "match", "opened"),
        *("reveal_is_due", "seal", "view_to_send"),
    },
}


def build() -> dict[str, str]:
    """The text of each page, by its file's name."""
    loader = griffe.GriffeLoader(search_paths=[ROOT / "editable"], allow_inspection=False)
    for package in ("toadstool", "toadstool_games"):
        loader.load(package)
    pages = {name: _python_page(loader.modules_collection[page.module], page) for name, page in PAGES.items()}
    pages |= {"board": _board_page(), "README": _index()}
    return {
        f"{name}.md": "\n\n".join(filter(None, [NOTICE, *blocks])) + "\n" for name, blocks in pages.items()
    }


def _index() -> Iterator[str]:
    yield "# Reference"
    yield "These pages are generated from the code. [The guide](../README.md) has examples."
    rows = [f"| [`{page.module}`]({name}.md) | {page.purpose} |" for name, page in PAGES.items()]
    rows.insert(2, "| [`board.d.ts`](board.md) | What a board or a front exports, and what it is given |")
    rows[-1] = rows[-1].replace("`toadstool.rules`", "`Rules` and `SealedRules`")
    yield "\n".join(["| Page | Covers |", "| --- | --- |", *rows])


def _board_page() -> Iterator[str]:
    """The contract is nothing but types and their comments, so it is shown as it is."""
    _, *sections = re.split(r"^// ---- (.+) ----$", CONTRACT.read_text(), flags=re.M)
    yield "# The board contract"
    yield "These are the types in `board.d.ts`. [Boards and fronts](../boards.md) shows how to use them."
    for title, text in zip(sections[::2], sections[1::2], strict=True):
        yield f"## {title}"
        for declaration in re.split(r"\n\n(?=\S)", text.strip()):
            names = re.findall(r"^export \w+ (\w+)", declaration, flags=re.M)
            yield f"### {', '.join(names)}"
            yield f"```ts\n{declaration}\n```"


def _python_page(module: griffe.Module, page: Page) -> Iterator[str]:
    if page.only:
        yield from ("# Plain rules", PLAIN_INTRODUCTION)
        for name in page.only:
            yield from _entry(name, module[name], "##")
        return
    yield from (f"# {module.path}", _docstring(module))
    names = [name for name in _public_names(module) if name not in PLAIN_RULES]
    names = [*page.first, *(name for name in names if name not in page.first)]
    yield ", ".join(f"[`{name}`](#{name.lower()})" for name in names)
    for name in names:
        yield from _entry(name, module[name], "##")
    if module.path == "toadstool.server":
        for _, submodule in sorted(module.modules.items()):
            if not submodule.is_alias:
                yield from (f"## {submodule.path}", _docstring(submodule))
                for name in _public_names(submodule):
                    yield from _entry(name, submodule[name], "###")


def _public_names(module: griffe.Module) -> list[str]:
    if module.exports is not None:
        return sorted(map(str, module.exports), key=lambda name: (name.isupper(), name.lower()))
    own = [member for member in module.members.values() if not member.is_alias]
    return [member.name for member in own if not member.is_attribute and not member.name.startswith("_")]


def _entry(name: str, member: griffe.Object | griffe.Alias, heading: str) -> Iterator[str]:
    target = member.final_target if isinstance(member, griffe.Alias) else member
    yield f"{heading} {name}"
    if isinstance(target, griffe.Class):
        yield from _class(name, target, f"{heading}#")
    elif isinstance(target, griffe.Function):
        yield from (_code(_signature(name, target)), _docstring(target))
    elif isinstance(target, griffe.Attribute):
        yield from (_code(f"{name} = {target.value}"), _required(_comment(target), target))


def _class(name: str, kind: griffe.Class, heading: str) -> Iterator[str]:
    bases = [str(base) for base in kind.bases if not str(base).startswith("_")]
    if kind.path.startswith("toadstool_games.") and "Struct" not in "".join(bases):
        # The platform's own classes. Their module in toadstool.server says what a game may use of them.
        yield _docstring(kind)
        return
    members = {each.name: each for each in _members(kind)}
    declared = f"class {name}({', '.join(bases)})" if bases else f"class {name}"
    if isinstance(init := members.get("__init__"), griffe.Function):
        declared += f"\n{_signature(name, init)}"
    yield from (_code(declared), _docstring(kind))
    public = [each for each in members.values() if not each.name.startswith("_")]
    if rows := [_field(each) for each in public if isinstance(each, griffe.Attribute)]:
        yield "\n".join(["| Field | Type | Default | Meaning |", "| --- | --- | --- | --- |", *rows])
    for method in public:
        if isinstance(method, griffe.Function):
            yield from (f"{heading} {name}.{method.name}", _code(_signature(method.name, method)))
            yield _docstring(method)


def _members(kind: griffe.Class) -> Iterator[griffe.Object]:
    """Its own, after those of a private protocol that it extends."""
    bases = [base for base in kind.resolved_bases if base.name == "_Steps"]
    for member in (each for owner in (*bases, kind) for each in owner.members.values()):
        member = cast(griffe.Object, member)
        bare = isinstance(member, griffe.Attribute) and not (member.annotation or _description(member))
        if not bare and member.name not in INTERNAL.get(kind.name, ()):
            yield member


def _field(field: griffe.Attribute) -> str:
    kind = re.sub(r"^ClassVar\[(.*)\]$", r"\1", str(field.annotation or ""))
    default = str(field.value or "") if "class-attribute" in field.labels else ""
    cells = [f"`{text}`" if text else "" for text in (field.name, kind, default)]
    meaning = " ".join(_description(field).split())
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in (*cells, meaning)) + " |"


def _signature(name: str, function: griffe.Function) -> str:
    parts: list[str] = []
    for each in function.parameters:
        if each.name in ("self", "cls"):
            continue
        if each.kind is griffe.ParameterKind.keyword_only and not any(p.startswith("*") for p in parts):
            parts.append("*")
        stars = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}
        star = stars.get(each.kind, "") if each.kind else ""
        default = f" = {each.default}" if each.default is not None and not star else ""
        parts.append(f"{star}{each.name}: {each.annotation}{default}")
    returns = "" if function.name == "__init__" else f" -> {function.returns}"
    marks = "".join(f"@{label}\n" for label in ("abstractmethod", "classmethod") if label in function.labels)
    if len(line := f"{name}({', '.join(parts)}){returns}") <= LINE_LENGTH:
        return marks + line
    return "".join([marks, f"{name}(\n", *(f"    {part},\n" for part in parts), f"){returns}"])


def _description(member: griffe.Object) -> str:
    if member.docstring:
        return member.docstring.value
    return _comment(member) if isinstance(member, griffe.Attribute) else ""


def _comment(field: griffe.Attribute) -> str:
    lines, last = field.lines_collection[cast(Path, field.filepath)], (field.lineno or 1) - 1
    first = last
    while lines[first - 1].lstrip().startswith("# "):
        first -= 1
    text = " ".join(line.partition("# ")[2] for line in lines[first : last + 1]).strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith(".") else ".") if text else ""


def _docstring(member: griffe.Object) -> str:
    return _required(member.docstring.value if member.docstring else "", member)


def _required(text: str, member: griffe.Object) -> str:
    if not text:
        raise ValueError(f"{member.path} is public. Give it a docstring or a comment, or add it to INTERNAL.")
    return text


def _code(text: str) -> str:
    return f"```python\n{text}\n```"


if __name__ == "__main__":
    built = build()
    for old in FOLDER.glob("*.md"):
        old.unlink()
    for file_name, page_text in built.items():
        (FOLDER / file_name).write_text(page_text, encoding="utf-8")
