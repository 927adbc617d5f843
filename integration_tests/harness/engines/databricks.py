"""The real dbt-databricks, with nothing to connect to. It can only compile."""

from unittest.mock import patch

from harness.engines.base import BUILT, BaseEngine


class Engine(BaseEngine):
    name = "databricks"

    def profile(self):
        login = {"host": "127.0.0.1", "http_path": "/sql/1.0/warehouses/none", "token": "none"}
        return {"type": "databricks", **login, "catalog": "shop", "schema": BUILT, "threads": 1}

    def lent(self):
        return patch("socket.socket.connect", side_effect=AssertionError("there is no Databricks to connect to"))

    def store(self, tables):
        pass
