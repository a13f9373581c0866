"""Handing work between threads."""

from select import select

from arcade.runtime.inbox import Inbox
from arcade.runtime.worker import Worker


class Shown(list):
    update = list.append


def test_an_undisturbed_worker_hears_only_afterwards():
    worker = Worker("list", shown := Shown(), 0, lambda: 0)
    worker.step()
    with worker.undisturbed():
        worker.put(1)
        worker.step()
        worker.put(2)
    worker.step()
    with worker.undisturbed():
        worker.put(2)
    worker.step()

    assert shown == [0, 2]


def test_the_inbox_takes_more_jobs_than_its_socket_holds_and_keeps_their_order():
    inbox, done = Inbox(), []
    for n in range(5000):
        inbox.put(lambda n=n: done.append(n))
    assert select([inbox], [], [], 0)[0]
    while select([inbox], [], [], 0)[0]:
        inbox.clear_wakeups()
    inbox.run()
    inbox.close()
    inbox.put(done.clear)  # a worker may report after the end

    assert done == list(range(5000))
