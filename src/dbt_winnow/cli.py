"""The `winnow` command."""

import click

from dbt_winnow.docs.command import docs
from dbt_winnow.feed.batches_command import batches
from dbt_winnow.feed.correct_command import correct
from dbt_winnow.feed.rejects_command import rejects
from dbt_winnow.init.command import init
from dbt_winnow.init.upgrade_command import upgrade
from dbt_winnow.load.command import load
from dbt_winnow.notify.command import notify
from dbt_winnow.odcs.export_command import export
from dbt_winnow.prove.command import prove
from dbt_winnow.rehearse.command import rehearse
from dbt_winnow.report.command import report


@click.group()
@click.version_option(package_name="dbt-winnow")
def main() -> None:
    """The harness of the winnow dbt package. Exit status: 0 fine, 1 a finding, 2 could not run."""


main.add_command(init)
main.add_command(load)
main.add_command(batches)
main.add_command(rejects)
main.add_command(correct)
main.add_command(upgrade)
main.add_command(prove)
main.add_command(report)
main.add_command(notify)
main.add_command(docs)
main.add_command(export)
main.add_command(rehearse)
