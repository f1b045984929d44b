"""A phone's connection, on the loopback: a TCP relay that delays, and can go dead."""

import asyncio
import threading
from contextlib import contextmanager, suppress

DELAY = 0.06  # Seconds, each way, on a WebSocket. The page's files come at once.


class Relay:
    """Passes bytes between ``url`` and a local port."""

    def __init__(self, port):
        self._port, self._up = port, threading.Event()
        self._up.set()
        self._connections = set()

    def drop(self):
        """Pass nothing on, not even that a connection has closed."""
        self._up.clear()

    def mend(self, *, lose=False):
        """Go on. With ``lose``, the connections so far stay dead, and what they hold is lost."""
        if lose:
            self._connections.clear()
        self._up.set()

    async def _carry(self, reader, writer, connection):
        loop, queue = asyncio.get_running_loop(), asyncio.Queue()

        async def read():
            delay = 0
            with suppress(OSError):
                while data := await reader.read(65536):
                    queue.put_nowait((loop.time() + delay, data))
                    if b"\r\nupgrade: websocket\r\n" in data.lower():
                        delay = DELAY
            queue.put_nowait((loop.time() + delay, b""))

        reading = asyncio.create_task(read())
        try:
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - loop.time())
                while not (self._up.is_set() and connection in self._connections):
                    await asyncio.sleep(0.05)
                if not data:
                    break
                writer.write(data)
        finally:
            reading.cancel()
            writer.close()

    async def _connect(self, from_page, to_page):
        self._connections.add(to_page)
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._carry(from_page, to_server, to_page),
                self._carry(from_server, to_page, to_page),
            )
        to_page.close()

    async def _serve(self, listening, stop):
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        listening.set()
        await asyncio.to_thread(stop.wait)
        listener.close()


@contextmanager
def relaying(port):
    relay, listening, stop = Relay(port), threading.Event(), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[relay._serve(listening, stop)])
    thread.start()
    try:
        assert listening.wait(20)
        yield relay
    finally:
        stop.set()
        thread.join()
