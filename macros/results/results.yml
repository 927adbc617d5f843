macros:
  - name: list_checks
    description: An operation that prints each check and suite member with its family, grain, severity and owner.
    arguments:
      - {name: model, type: "optional[string]", description: Only the checks of this model or source table.}
      - {name: owner, type: "optional[string]", description: Only the checks of this owner.}
