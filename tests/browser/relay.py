"""A loopback connection to a server that a test can cut, as a phone's lock screen does."""

import socket
from contextlib import contextmanager, suppress
from threading import Thread


class Relay:
    def __init__(self, server_port):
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
        for ends in ((browser, server), (server, browser)):
            Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self._is_losing:
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
