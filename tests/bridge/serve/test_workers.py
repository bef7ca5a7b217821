import os
import sys
import time

import pytest

from kakehashi.extract.errors import LimitError
from kakehashi.serve.limits import Limits

anyio = pytest.importorskip("anyio")

from kakehashi.serve.workers import RequestWorkers  # noqa: E402


def test_a_worker_is_kept_until_it_passes_a_limit():
    async def scenario():
        workers = RequestWorkers(Limits(seconds=0.3, workers=1))
        first = await workers.run(os.getpid)
        assert await workers.run(os.getpid) == first != os.getpid()
        with pytest.raises(LimitError, match=r"stopped after 0\.3 s"):
            await workers.run(time.sleep, 600)
        assert await workers.run(os.getpid) != first

    anyio.run(scenario)


def test_stopping_ends_a_running_request():
    async def scenario():
        workers = RequestWorkers(Limits(seconds=600))
        await workers.run(os.getpid)

        async def stop():
            await anyio.wait_all_tasks_blocked()
            workers.stop()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(stop)
            with pytest.raises(LimitError, match="the server is stopping"):
                await workers.run(time.sleep, 600)

    anyio.run(scenario)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_request_cannot_take_all_the_memory():
    async def scenario():
        with pytest.raises(LimitError, match="--max-memory is 256 MB"):
            await RequestWorkers(Limits(megabytes=256)).run(bytes, 300 << 20)

    anyio.run(scenario)
