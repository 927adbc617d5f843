"""The Python harness of the winnow dbt package."""
