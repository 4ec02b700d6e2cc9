"""Runs frontend/tests, so that one command runs every test."""

import subprocess

from tests.support.server import ROOT


def test_the_front_ends_own_tests_pass():
    result = subprocess.run(["npm", "test"], cwd=ROOT / "frontend", capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
