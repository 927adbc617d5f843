macros:
  - name: test_mean_drift
    description: >
      Counts groups whose mean in the last closed period is far from that of the baseline, or cannot be judged.
    arguments:
      - {name: model, type: relation, description: The tested table. dbt passes it.}
      - {name: column_name, type: "optional[column]", description: "The column. Under a column in YAML, that one."}
      - name: k
        type: float
        description: How many sample deviations the judged value may be from the baseline mean. Default `3`.
      - name: spread
        type: string
        description: >
          Take the baseline mean and deviation from the means of its `periods`, or from its `rows`. Default `periods`.
      - {name: time, type: column, description: The column that dates each row.}
      - {name: period, type: string, description: "`hour`, `day`, `week` (from Monday) or `month`. Default `day`."}
      - name: baseline
        type: integer
        description: How many periods before the judged one to compare with. Default `28`.
      - name: min_baseline
        type: integer
        description: Fail when fewer baseline periods than this have rows. Default `7`.
      - name: seasonality
        type: optional[string]
        description: "With `week`, the baseline is made of periods at the same point of the week."
      - name: settle
        type: optional[string]
        description: A duration that must pass after a period ends before it is closed.
      - name: by
        type: optional[list[column]]
        description: Judge each group of these columns alone. NULL is a group.
      - name: as_of
        type: optional[string]
        description: "The clock. Default the var `winnow_as_of`, else now in UTC."
      - name: timezone
        type: optional[string]
        description: The IANA zone in which periods begin and end. Default UTC.

  - name: test_null_rate_drift
    description: >
      Counts groups whose NULL rate in the last closed period is past both its bounds, or cannot be judged.
    arguments:
      - {name: model, type: relation, description: The tested table. dbt passes it.}
      - {name: column_name, type: "optional[column]", description: "The column. Under a column in YAML, that one."}
      - name: max_increase
        type: float
        description: The first bound is the baseline rate p times (1 + this). Default `0.1`.
      - name: k
        type: float
        description: The second bound is p plus this many times sqrt(p(1 - p) / rows judged). Default `3`.
      - {name: time, type: column, description: The column that dates each row.}
      - {name: period, type: string, description: "`hour`, `day`, `week` (from Monday) or `month`. Default `day`."}
      - name: baseline
        type: integer
        description: How many periods before the judged one to compare with. Default `28`.
      - name: min_baseline
        type: integer
        description: Fail when fewer baseline periods than this have rows. Default `7`.
      - name: seasonality
        type: optional[string]
        description: "With `week`, the baseline is made of periods at the same point of the week."
      - name: settle
        type: optional[string]
        description: A duration that must pass after a period ends before it is closed.
      - name: by
        type: optional[list[column]]
        description: Judge each group of these columns alone. NULL is a group.
      - name: as_of
        type: optional[string]
        description: "The clock. Default the var `winnow_as_of`, else now in UTC."
      - name: timezone
        type: optional[string]
        description: The IANA zone in which periods begin and end. Default UTC.

  - name: test_volume_drift
    description: >
      Counts groups whose row count in the last closed period is far from that of the baseline, or cannot be judged.
      An empty period also fails, unless the one a week before was an empty baseline period.
    arguments:
      - {name: model, type: relation, description: The tested table. dbt passes it.}
      - name: k
        type: float
        description: How many sample deviations the judged value may be from the baseline mean. Default `3`.
      - {name: time, type: column, description: The column that dates each row.}
      - {name: period, type: string, description: "`hour`, `day`, `week` (from Monday) or `month`. Default `day`."}
      - name: baseline
        type: integer
        description: How many periods before the judged one to compare with. Default `28`.
      - name: min_baseline
        type: integer
        description: Fail when fewer baseline periods than this have rows. Default `7`.
      - name: seasonality
        type: optional[string]
        description: "With `week`, the baseline is made of periods at the same point of the week."
      - name: settle
        type: optional[string]
        description: A duration that must pass after a period ends before it is closed.
      - name: by
        type: optional[list[column]]
        description: Judge each group of these columns alone. NULL is a group.
      - name: as_of
        type: optional[string]
        description: "The clock. Default the var `winnow_as_of`, else now in UTC."
      - name: timezone
        type: optional[string]
        description: The IANA zone in which periods begin and end. Default UTC.

  - name: test_distribution_drift
    description: >
      Counts groups whose category shares moved in the last closed period, or cannot be judged. New, vanished and NULL
      categories count.
    arguments:
      - {name: model, type: relation, description: The tested table. dbt passes it.}
      - {name: column_name, type: "optional[column]", description: "The column. Under a column in YAML, that one."}
      - {name: max_psi, type: float, description: The highest population stability index that passes. Default `0.25`.}
      - {name: time, type: column, description: The column that dates each row.}
      - {name: period, type: string, description: "`hour`, `day`, `week` (from Monday) or `month`. Default `day`."}
      - name: baseline
        type: integer
        description: How many periods before the judged one to compare with. Default `28`.
      - name: min_baseline
        type: integer
        description: Fail when fewer baseline periods than this have rows. Default `7`.
      - name: seasonality
        type: optional[string]
        description: "With `week`, the baseline is made of periods at the same point of the week."
      - name: settle
        type: optional[string]
        description: A duration that must pass after a period ends before it is closed.
      - name: by
        type: optional[list[column]]
        description: Judge each group of these columns alone. NULL is a group.
      - name: as_of
        type: optional[string]
        description: "The clock. Default the var `winnow_as_of`, else now in UTC."
      - name: timezone
        type: optional[string]
        description: The IANA zone in which periods begin and end. Default UTC.
