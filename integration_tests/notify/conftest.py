import pytest

from notify.servers import servers


@pytest.fixture
def post(monkeypatch):
    # Neither a developer's own destinations nor a proxy may get a test's message.
    monkeypatch.delenv("WINNOW_NOTIFY", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with servers() as started:
        yield started
