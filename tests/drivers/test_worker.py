"""Handing work between threads."""

from select import select

from arcade.runtime.inbox import Inbox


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
