"""The `winnow` command."""

import click


@click.group()
@click.version_option(package_name="dbt-winnow")
def main() -> None:
    """The harness of the winnow dbt package."""
