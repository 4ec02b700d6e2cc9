import asyncio

from tests.faults.storm import Storm


def test_nothing_is_lost_through_one_fault_of_each_kind(cluster):
    result = asyncio.run(Storm(cluster, seed="1", report=print).run(5))

    assert len(result.convergence) == 5
    assert all(party.ledger.resends for party in result.parties)
