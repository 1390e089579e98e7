"""A loopback connection to a server that a test can slow, or cut as a phone's lock screen does."""

import socket
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread


class Relay:
    def __init__(self, server_port):
        self.delay = 0  # seconds that all traffic takes, each way
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._is_cut = False
        self._is_losing = False
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def lose_everything(self):
        """Until the next cut, both ends believe in a connection that carries nothing."""
        self._is_losing = True

    @contextmanager
    def cut(self):
        self._is_cut = True
        self._hang_up()
        yield
        self._is_cut = self._is_losing = False

    def close(self):
        self._sockets.append(self._listener)
        self._hang_up()

    def _hang_up(self):
        while self._sockets:
            with suppress(OSError), self._sockets.pop() as each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._join(self._listener.accept()[0])

    def _join(self, browser):
        if self._is_cut:
            browser.close()
            return
        try:
            server = socket.create_connection(("127.0.0.1", self._server_port))
        except ConnectionRefusedError:
            browser.close()
            return
        self._sockets += [browser, server]
        for source, target in ((browser, server), (server, browser)):
            on_the_way = SimpleQueue()
            Thread(target=self._collect, args=[source, on_the_way], daemon=True).start()
            Thread(target=self._deliver, args=[on_the_way, target], daemon=True).start()

    def _collect(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self._is_losing:
                    on_the_way.put((time.monotonic() + self.delay, data))
        on_the_way.put(None)

    def _deliver(self, on_the_way, target):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)
