"""Runs cases through real dbt, in projects that install the package."""
