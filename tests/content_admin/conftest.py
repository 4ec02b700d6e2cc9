import pytest

from tests.spilled.support import Author


@pytest.fixture
def author(staff):
    return Author(staff)
