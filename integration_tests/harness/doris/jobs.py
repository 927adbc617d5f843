"""The stand-in's background changes of columns."""

COLUMNS = [
    *("JobId", "TableName", "CreateTime", "FinishTime", "IndexName", "IndexId", "OriginIndexId", "SchemaVersion"),
    *("TransactionId", "State", "Msg", "Progress", "Timeout"),
]


class Jobs:
    """Each listing shows a job's next state. Its change is made when it is FINISHED."""

    def __init__(self):
        self.states, self.message = ["PENDING", "WAITING_TXN", "RUNNING", "FINISHED"], ""
        self._jobs = []

    def start(self, schema, table, change):
        listed = {"JobId": str(len(self._jobs) + 1), "TableName": table, "Msg": self.message}
        self._jobs.append((schema, listed, list(self.states), change))

    def show(self, schema):
        rows = []
        for place, listed, states, change in self._jobs:
            if place == schema:
                if states:
                    listed["State"] = states.pop(0)
                    if listed["State"] == "FINISHED":
                        change()
                rows.append([listed.get(name, "") for name in COLUMNS])
        return rows, [(name, "VARCHAR") for name in COLUMNS]
