macros:
  - name: list_checks
    description: An operation that prints each check and suite member with its family, grain, severity and owner.
    arguments:
      - {name: model, type: "optional[string]", description: Only the checks of this model or source table.}
      - {name: owner, type: "optional[string]", description: Only the checks of this owner.}

  - name: prune_history
    description: An operation that removes this project's old runs from the history table.
    arguments:
      - {name: days, type: integer, description: Runs that began longer ago than this are removed. Default 90.}
