"""The games that `startgame` writes. tests/browser/test_templates.py plays them."""

import shutil
import subprocess
import sys
from collections import Counter
from importlib import import_module

import msgspec
import pytest

from tests.support.templates import TEMPLATES, start_game, toadstool
from toadstool.kernel.chance import Dice
from toadstool.rules import Context, Outlook, random_bot, read, to_json
from toadstool.testing import check_golden_logs, given


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    projects = {template: start_game(folder, f"my-{template}", template) for template in TEMPLATES}
    with pytest.MonkeyPatch.context() as patch:
        for project in projects.values():
            # Only the package, so that no other test finds its entry point.
            (package,) = project.glob("toadstool_*/__init__.py")
            shutil.copytree(package.parent, folder / "imported" / package.parent.name)
        patch.syspath_prepend(folder / "imported")
        yield projects


def module_of(template, name):
    return import_module(f"toadstool_my_{template}.{name}")


def copy_of(project, folder):
    return shutil.copytree(project, folder / "game", ignore=shutil.ignore_patterns("__pycache__"))


def edit(project, name, old, new):
    (file,) = project.glob(f"toadstool_*/{name}")
    assert file.read_text().count(old) == 1
    file.write_text(file.read_text().replace(old, new))
    shutil.rmtree(file.parent / "__pycache__", ignore_errors=True)  # its times are in whole seconds


def run_tests(project, *arguments):
    command = [sys.executable, "-B", "-m", "pytest", "-q", "--disable-plugin-autoload", "--tb=short"]
    result = subprocess.run([*command, *arguments], cwd=project, capture_output=True, text=True)
    return result.returncode, result.stdout


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_new_project_is_tidy_and_its_tests_pass(projects, template):
    project = projects[template]
    code, output = run_tests(project)
    assert code == 0, output
    for check in (["check"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *check, "--no-cache", "."], cwd=project, check=True)
    assert len((project / f"toadstool_my_{template}/rules.py").read_text().splitlines()) < 150
    assert f"TOADSTOOL_GAMES=my-{template} " in (project / "Dockerfile").read_text()
    texts = [file.read_text() for file in project.rglob("*") if file.is_file() and file.suffix != ".pyc"]
    assert not any("__own__" in text or "__package__" in text for text in texts)


@pytest.mark.parametrize(
    ("template", "old", "new", "complaint"),
    [
        ("coop", "found = context", "found = 1 + context", "facts"),
        ("coop", "DAYS = 6", "DAYS = 7", "ending|refused|status|days"),
        ("coop", "WASPS = 2", "WASPS = 3", "facts|draws"),
        ("coop", "won=stored >= wood.goal", "won=False", "`status`"),
        ("cards", "trick.worth + snatched", "trick.worth", "facts"),
        (
            "cards",
            "for seat in seats.occupied})",
            "for seat in seats.occupied}, lowest_wins=True)",
            "`results`",
        ),
        ("party", "CROWDED_SHARE = 1", "CROWDED_SHARE = 0", "facts"),
        ("party", "1000 * state", "999 * state", "`deadline`|refused"),
    ],
)
def test_an_edit_to_a_new_projects_rules_fails_its_golden_logs(projects, template, old, new, complaint):
    project, rules = projects[template], module_of(template, "rules")
    game = getattr(module_of(template, "game"), f"My{template}Game")
    source, edited = (project / f"toadstool_my_{template}/rules.py").read_text(), {"__name__": rules.__name__}
    assert source.count(old) == 1
    exec(source.replace(old, new), edited)
    with pytest.raises(AssertionError, match=complaint) as failure:
        check_golden_logs(type("Edited", (game,), {"versions": (edited["RULES"],)}), project / "tests/golden")
    assert "toadstool golden record" in str(failure.value)
    assert "toadstool golden release" in str(failure.value)


SECOND_VERSION = """
class Later(Foraging):
    version = "my-coop/2"


RULES, LATER = Foraging(), Later()
"""


def test_a_draft_can_be_recorded_again_and_a_release_cannot(projects, tmp_path):
    project = copy_of(projects["coop"], tmp_path)

    def golden_test():
        return run_tests(project, "tests/test_golden.py")

    def released_files():
        return {file.name: file.read_bytes() for file in (project / "tests/golden/my-coop-1").iterdir()}

    edit(project, "rules.py", "WASPS = 2", "WASPS = 3")
    assert "my-coop/1 is not released yet" in golden_test()[1]
    assert "Released my-coop/1" in toadstool("golden", "release", "game", cwd=tmp_path).stdout
    assert golden_test()[0] == 0
    released = released_files()

    edit(project, "rules.py", "WASPS = 3", "WASPS = 4")
    assert "add a new version" in toadstool("golden", "record", cwd=project).stderr
    assert "my-coop/1 is released, so undo the edit" in golden_test()[1]

    edit(project, "rules.py", "WASPS = 4", "WASPS = 3")
    edit(project, "rules.py", "\nRULES = Foraging()\n", SECOND_VERSION)
    edit(project, "game.py", "import RULES", "import LATER, RULES")
    edit(project, "game.py", "(RULES,)", "(RULES, LATER)")
    assert "my-coop/2 has no golden logs" in golden_test()[1]
    assert "Recorded my-coop/2." in toadstool("golden", "record", cwd=project).stdout
    assert golden_test()[0] == 0
    assert released_files() == released

    edit(project, "game.py", "(RULES, LATER)", "(LATER,)")
    assert "Put it back in `versions`" in golden_test()[1]


def test_a_new_field_in_the_view_changes_no_recorded_game(projects, tmp_path):
    project = copy_of(projects["coop"], tmp_path)
    edit(project, "rules.py", "whose turn it is\n", "whose turn it is\n    weather: str = 'fair'\n")
    assert run_tests(project, "tests/test_golden.py")[0] == 0


def test_recording_outside_a_project_says_where_to_go(tmp_path):
    assert "Give the game's folder" in toadstool("golden", "record", cwd=tmp_path).stderr


def wins(template, strategies, games):
    """Each seat's share of the wins. It calls the rules directly, which is several times quicker."""
    rules, won = module_of(template, "rules").RULES, Counter()
    seats = given(rules, players=len(strategies)).table.seats
    for game in range(games):
        dice = Dice.from_secret(str(game).encode())
        state, moves_made = rules.start({}, Context(0, 0, seats, dice)), 0
        while (results := rules.results(state, seats)) is None:
            for seat in seats.occupied:
                view = rules.view(state, seats, seat)
                if moves := msgspec.to_builtins(rules.legal_moves(view, seat)):
                    break
            seen, moves_made = to_json(view) | {"seats": list(seats.occupied)}, moves_made + 1
            move = strategies[seat](Outlook(seat, seen, {}, f"{game}/{moves_made}", moves))
            state, _ = rules.step(state, read(move, rules.actions, "move"), Context(seat, 0, seats, dice))
        winners = [result.seat for result in results if result.won]
        won.update({seat: 1 / len(winners) for seat in winners})
    return [won[seat] / games for seat in seats.occupied]


@pytest.mark.parametrize("template", ["cards", "party"])
def test_thought_beats_chance_and_no_seat_is_favoured(projects, template):
    bot = module_of(template, "bot").play
    assert wins(template, [random_bot, bot, random_bot], 200)[1] > 0.48
    assert all(0.25 < share < 0.42 for share in wins(template, [bot] * 3, 300))


def test_always_picking_the_fullest_bush_does_not_win_a_duel(projects):
    def greedy(outlook):
        return max(outlook.moves, key=lambda move: outlook.view["bushes"][move["bush"]])

    assert wins("party", [greedy, module_of("party", "bot").play], 200)[0] < 0.6


def test_the_coop_bot_fills_the_pantry_far_more_often_than_chance(projects):
    bot = module_of("coop", "bot").play
    assert wins("coop", [bot], 200)[0] > 0.6
    assert wins("coop", [random_bot], 200)[0] < 0.25
