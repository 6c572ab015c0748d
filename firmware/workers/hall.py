"""The server's side of other laptops: Dask's scheduler, and an actor on each worker that joins."""

import asyncio
import threading
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from distributed import Client

from tranque.firmware.workers.cluster import LaptopFollowers, SchedulerWithoutHttp, security_of
from tranque.firmware.workers.code import Code
from tranque.firmware.workers.link import Peer

T = TypeVar("T")

_PATIENCE_SECONDS, _CLOSING_SECONDS = 30, 3
_LOOK_SECONDS = 0.25
_LONGEST_NAME = 40


class Hall:
    """It listens from its making until `close`. With port 0, `code` has the one that it took."""

    def __init__(self, code: Code) -> None:
        self._loop, self._known = asyncio.new_event_loop(), set[str]()
        threading.Thread(target=self._loop.run_forever, name="hall", daemon=True).start()
        try:
            self.run(self._start(code), _PATIENCE_SECONDS)
        except RuntimeError as error:
            self._loop.call_soon_threadsafe(self._loop.stop)
            raise error.__cause__ or error from None
        self.code = replace(code, port=self.scheduler.port)

    def newcomers(self) -> Iterator[tuple[str, Peer]]:
        """Each worker once, with its machine's name."""
        present = dict.copy(self.scheduler.workers)
        for address, worker in present.items():
            if worker.name not in self._known:
                machine = "".join(filter(str.isprintable, str(worker.name).rpartition("#")[0]))
                yield machine[:_LONGEST_NAME], _Laptop(self, address)
        self._known = {worker.name for worker in present.values()}

    def run(self, job: Coroutine[Any, Any, T], patience: float) -> T:
        running = asyncio.run_coroutine_threadsafe(job, self._loop)
        try:
            return running.result(patience)
        finally:
            running.cancel()

    def dismiss(self, address: str) -> None:
        leaving = self.scheduler.remove_worker(address, stimulus_id="dismissed", expected=True)
        asyncio.run_coroutine_threadsafe(leaving, self._loop)

    def close(self) -> None:
        with suppress(TimeoutError):  # a laptop that is cut off never says goodbye
            self.run(self._stop(), _CLOSING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _start(self, code: Code) -> None:
        security = security_of(code)
        self.scheduler = await SchedulerWithoutHttp(
            host=code.host, port=code.port, protocol="tls", security=security, dashboard=False
        )
        self.client = await Client(
            self.scheduler.address, security=security, asynchronous=True, direct_to_workers=True
        )

    async def _stop(self) -> None:
        self.scheduler.stop()  # the port first, as the rest may be slow
        await self.client.close()
        await self.scheduler.close()


class _Laptop:
    """One worker process on another laptop."""

    seconds_between_exchanges = 0.2  # each costs the server more than one through a pipe

    def __init__(self, hall: Hall, address: str) -> None:
        self._hall, self._address, self._closed = hall, address, False
        self._made: Any = None  # the actor lives for as long as this future does
        self._actor: Any = None

    def exchange(self, orders: bytes, patience: float) -> bytes:
        return self._hall.run(self._while_present(orders), patience)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._hall.dismiss(self._address)

    async def _while_present(self, orders: bytes) -> bytes:
        """Dask would wait for a lost actor to come back."""
        exchange = asyncio.create_task(self._exchange(orders))
        try:
            while not (await asyncio.wait([exchange], timeout=_LOOK_SECONDS))[0]:
                if self._closed or self._address not in self._hall.scheduler.workers:
                    raise ConnectionError("it has left")
            return exchange.result()
        finally:
            exchange.cancel()

    async def _exchange(self, orders: bytes) -> bytes:
        if not self._made:
            submit = self._hall.client.submit
            self._made = submit(LaptopFollowers, actor=True, workers=[self._address], pure=False)
            self._actor = await self._made
        return bytes(await self._actor.exchange(orders))
