import threading
import time

from tranque.firmware.reading_turns import ReadingTurns, Urgency


def served(arrivals, free_at):
    """The order in which views that arrive at these times are read, and the turns."""
    clock, order, threads = [0.0], [], []
    turns = ReadingTurns(1, lambda: clock[0])

    def read(number, urgency):
        with turns.turn(urgency):
            order.append(number)

    with turns.turn(Urgency.MOVE):
        for number, (clock[0], urgency) in enumerate(arrivals):
            threads.append(threading.Thread(target=read, args=(number, urgency)))
            threads[-1].start()
            while turns.waiting <= number:
                time.sleep(0.001)
        clock[0] = free_at
    for thread in threads:
        thread.join()
    return order, turns, clock


def test_a_reveal_goes_before_moves_and_those_go_in_turn():
    arrivals = [(0, Urgency.SHUFFLE), (0, Urgency.MOVE), (0.1, Urgency.MOVE), (0.2, Urgency.REVEAL)]
    order, turns, _ = served(arrivals, free_at=0.3)
    assert (order, turns.overloaded) == ([3, 1, 2, 0], False)


def test_reveals_do_not_starve_a_move():
    assert served([(0, Urgency.MOVE), (3, Urgency.REVEAL)], free_at=3)[0] == [0, 1]


def test_long_waits_are_reported_until_they_have_passed():
    _, turns, clock = served([(0, Urgency.MOVE)] * 12, free_at=2)
    assert turns.overloaded
    clock[0] = 40
    assert not turns.overloaded
