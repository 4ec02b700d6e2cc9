"""Work that threads hand to the event loop."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import pytest

from toadstool_games.rooms.system import handover


def run(coroutine):
    """In a thread, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_nothing_is_lost_or_reordered_among_many_threads():
    async def main():
        to_loop, done = handover.to(asyncio.get_running_loop()), {thread: [] for thread in range(4)}

        def post_many(thread):
            for number in range(5000):
                to_loop.post(partial(done[thread].append, number))

        with ThreadPoolExecutor(len(done)) as threads:
            await asyncio.gather(*(handover.result_of(threads.submit(post_many, each)) for each in done))
        return done

    assert list(run(main()).values()) == [list(range(5000))] * 4


def test_a_burst_wakes_the_loop_once_and_a_failure_costs_no_other_work(monkeypatch):
    async def main():
        loop, wakes, errors, done = asyncio.get_running_loop(), [], [], asyncio.Event()
        loop.set_exception_handler(lambda _, context: errors.append(type(context["exception"])))
        monkeypatch.setattr(loop, "call_soon_threadsafe", lambda work: wakes.append(loop.call_soon(work)))
        for work in (lambda: 1 / 0, done.set):
            handover.to(loop).post(work)
        await done.wait()
        monkeypatch.undo()
        return len(wakes), errors

    assert run(main()) == (1, [ZeroDivisionError])


def test_a_caller_gets_the_futures_error_and_cannot_cancel_it():
    async def main():
        future = Future()
        waiters = [asyncio.create_task(handover.result_of(future)) for _ in range(2)]
        await asyncio.sleep(0)
        waiters[0].cancel()
        await asyncio.sleep(0)
        future.set_exception(KeyError("refused"))
        await waiters[1]

    with pytest.raises(KeyError, match="refused"):
        run(main())
