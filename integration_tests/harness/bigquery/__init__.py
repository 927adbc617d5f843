"""Google's reference evaluator of BigQuery's SQL, behind the calls that dbt-bigquery makes."""
