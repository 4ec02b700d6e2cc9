import pytest

from toadstool_games.rooms.system.database import query, values


@pytest.mark.usefixtures("database")
def test_parameters_come_back_as_they_were_given():
    rows = [(-1, "it's 100%s \\ '); --", None), (2**53, "é\U0001f344 %(name)s %%", "")]
    clause, parameters = values(rows)
    assert query(clause, parameters) == rows
