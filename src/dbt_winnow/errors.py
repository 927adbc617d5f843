"""The errors that winnow raises."""


class WinnowError(Exception):
    """The command could not run. The message names the cause and the mend."""


class SqlError(WinnowError):
    """The engine refused a statement."""


def summary(error: Exception) -> str:
    """An engine's or dbt's message on one line, without its trace."""
    return " ".join(str(error).partition("> in macro")[0].partition("\nLINE ")[0].split())
