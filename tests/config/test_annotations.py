"""From Python 3.14 an annotation is read when it is first wanted, not where it is written. By then a field or
a method may have taken a name that it uses: `date: date` becomes the field's own slot."""

import ast

import pytest

from tests.support.server import ROOT

PACKAGES = ("toadstool", "config", "games", "festival", "examples", "benchmarks", "tests/third_game")


def shadowed(source):
    for owner in ast.walk(ast.parse(source)):
        if not isinstance(owner, ast.ClassDef):
            continue
        members, annotations = set(), []
        for member in owner.body:
            match member:
                case ast.AnnAssign(ast.Name(name), annotation):
                    members.add(name)
                    annotations.append(annotation)
                case ast.Assign(targets):
                    members.update(target.id for target in targets if isinstance(target, ast.Name))
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    members.add(member.name)
                    arguments = (each for each in ast.walk(member.args) if isinstance(each, ast.arg))
                    annotations += filter(None, [member.returns, *(each.annotation for each in arguments)])
        for annotation in annotations:
            for used in ast.walk(annotation):
                if isinstance(used, ast.Name) and used.id in members:
                    yield f"{owner.name}.{used.id}"


@pytest.mark.parametrize(
    "body",
    ["date: date", "first: list[date]; date = None", "def on(self, day: date): ...\n def date(self): ..."],
)
def test_the_fault_is_recognised(body):
    assert list(shadowed(f"class Day:\n {body}")) == ["Day.date"]


def test_no_annotation_uses_a_name_that_its_class_takes():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    found = {f"{file.relative_to(ROOT)}: {name}" for file in files for name in shadowed(file.read_text())}
    assert len(files) > 100
    assert sorted(found) == []
