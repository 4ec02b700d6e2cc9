from toadstool.rules import SeatResult, ranked_teams


def test_a_larger_team_gains_nothing_by_its_size():
    assert ranked_teams([(0, 2), (1,)], [2, 3]) == [
        SeatResult(seat=1, rank=1, points=3, won=True, team=1),
        SeatResult(seat=0, rank=2, points=2, won=False, team=0),
        SeatResult(seat=2, rank=2, points=2, won=False, team=0),
    ]


def test_the_lowest_may_win_and_an_empty_team_is_left_out():
    results = ranked_teams([(), (1,), (2,)], [0, 5, 4], lowest_wins=True)
    assert [(each.seat, each.team, each.won) for each in results] == [(2, 2, True), (1, 1, False)]
