import asyncio


async def test_a_guests_app_leaves_the_way_that_tasks_start_alone(served, monkeypatch):
    """On Python 3.12 and later, eager tasks would hang every login by public key."""

    def factory(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    ana = await served.join("ana")
    await ana.receives("Round")
    assert asyncio.get_running_loop().get_task_factory() is None
