import pytest

pytest.register_assert_rewrite("tests.conformance", "tests.airstrike.table")
pytest_plugins = ["tests.command", "tests.web.fixtures"]
