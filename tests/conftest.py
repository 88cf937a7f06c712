import gc

import pytest

# Games make many short-lived objects and few cycles, so frequent collection only costs time.
gc.set_threshold(50_000)

pytest.register_assert_rewrite("tests.conformance", "tests.airstrike.table")
pytest_plugins = ["tests.command", "tests.web.fixtures"]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker starts with a share of the browser tests, so that none of these slow ones is left until last."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    slow = [item for item in items if "open_page" in item.fixturenames]
    rest = [item for item in items if "open_page" not in item.fixturenames]
    size = len(items) // workers
    for worker in range(workers):
        rest[worker * size : worker * size] = slow[worker::workers]
    items[:] = rest
