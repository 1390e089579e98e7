"""Pages draw one at a time, the oldest first, and none can hold up the rest."""

from contextlib import suppress
from threading import Event, Thread

from simcore.web.jobs.scheduler import Scheduler
from tests.workers.conftest import TIMEOUT, until


def queue_up(scheduler, action):
    def draw():
        with scheduler.turn():
            action()

    ahead = len(scheduler._waiting)
    thread = Thread(target=draw, daemon=True)
    thread.start()
    until(lambda: len(scheduler._waiting) > ahead)
    return thread


def test_pages_wait_and_then_draw_in_order():
    scheduler, drawn = Scheduler(TIMEOUT), []
    with scheduler.turn():
        threads = [queue_up(scheduler, lambda page=page: drawn.append(page)) for page in range(5)]
        assert drawn == []
    for thread in threads:
        thread.join(TIMEOUT)
    assert drawn == [0, 1, 2, 3, 4]


def test_a_page_that_waited_for_work_goes_ahead_of_later_ones():
    scheduler, drawn, has_begun = Scheduler(TIMEOUT), [], Event()

    def second():
        has_begun.set()
        until(lambda: len(scheduler._waiting) == 2)  # the third, and the first again
        drawn.append("second")

    with scheduler.turn():
        threads = [queue_up(scheduler, second), queue_up(scheduler, lambda: drawn.append("third"))]
        with scheduler.yielded():
            assert has_begun.wait(TIMEOUT)
        drawn.append("first")
    for thread in threads:
        thread.join(TIMEOUT)
    assert drawn == ["second", "first", "third"]


def test_a_slow_page_does_not_hold_up_the_next():
    scheduler, has_drawn = Scheduler(0.01), Event()

    def draw():
        with scheduler.turn():
            has_drawn.set()

    with scheduler.turn():
        Thread(target=draw, daemon=True).start()
        assert has_drawn.wait(TIMEOUT)


def test_a_page_that_fails_gives_up_its_turn():
    scheduler, has_drawn = Scheduler(10 * TIMEOUT), Event()
    with suppress(ZeroDivisionError), scheduler.turn():
        queue_up(scheduler, has_drawn.set)
        raise ZeroDivisionError
    assert has_drawn.wait(TIMEOUT)
