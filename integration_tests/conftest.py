import pytest

pytest.register_assert_rewrite("harness")

from harness.project import Project  # noqa: E402


@pytest.fixture
def consumer(tmp_path):
    return Project.consumer(tmp_path)


@pytest.fixture(scope="module")
def shared_consumer(tmp_path_factory):
    return Project.consumer(tmp_path_factory.mktemp("consumer"))
