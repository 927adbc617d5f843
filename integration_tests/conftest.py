import os
import time

import pytest
from dbt_common.tests import enable_test_caching

# Not UTC, so that a result that leans on the machine's zone is wrong.
os.environ.update(TZ="America/New_York", DO_NOT_TRACK="1")
time.tzset()
enable_test_caching()
pytest.register_assert_rewrite("harness")

from harness.project import Project  # noqa: E402


@pytest.fixture
def consumer(tmp_path):
    return Project.consumer(tmp_path)


@pytest.fixture(scope="module")
def shared_consumer(tmp_path_factory):
    return Project.consumer(tmp_path_factory.mktemp("consumer"))
