"""Pages draw one at a time, the oldest first, and none can hold up the rest."""

from contextlib import suppress
from threading import Event, Thread

from simcore.web.floor import Floor
from tests.workers.conftest import TIMEOUT, until


def queue_up(floor, action):
    def draw():
        with floor.held():
            action()

    ahead = len(floor._waiting)
    thread = Thread(target=draw, daemon=True)
    thread.start()
    until(lambda: len(floor._waiting) > ahead)
    return thread


def test_pages_wait_and_then_draw_in_order():
    floor, drawn = Floor(TIMEOUT), []
    with floor.held():
        threads = [queue_up(floor, lambda page=page: drawn.append(page)) for page in range(5)]
        assert drawn == []
    for thread in threads:
        thread.join(TIMEOUT)
    assert drawn == [0, 1, 2, 3, 4]


def test_a_page_that_waited_for_work_goes_ahead_of_later_ones():
    floor, drawn, has_begun = Floor(TIMEOUT), [], Event()

    def second():
        has_begun.set()
        until(lambda: len(floor._waiting) == 2)  # the third, and the first again
        drawn.append("second")

    with floor.held():
        threads = [queue_up(floor, second), queue_up(floor, lambda: drawn.append("third"))]
        with floor.lent():
            assert has_begun.wait(TIMEOUT)
        drawn.append("first")
    for thread in threads:
        thread.join(TIMEOUT)
    assert drawn == ["second", "first", "third"]


def test_a_slow_page_does_not_hold_up_the_next():
    floor, has_drawn = Floor(0.01), Event()

    def draw():
        with floor.held():
            has_drawn.set()

    with floor.held():
        Thread(target=draw, daemon=True).start()
        assert has_drawn.wait(TIMEOUT)


def test_a_page_that_fails_gives_up_the_floor():
    floor, has_drawn = Floor(10 * TIMEOUT), Event()
    with suppress(ZeroDivisionError), floor.held():
        queue_up(floor, has_drawn.set)
        raise ZeroDivisionError
    assert has_drawn.wait(TIMEOUT)
