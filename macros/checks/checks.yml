macros:
  - name: run_check
    description: >
      The whole body of a check of your own: `return(winnow.run_check('shop.even', model, dict(...), kwargs))`.
      The package's docs/own-checks.md has an example.
    arguments:
      - {name: test, type: string, description: "The test's name after that of its project, such as `shop.even`."}
      - {name: model, type: relation, description: The test's own argument `model`.}
      - {name: arguments, type: "dict[string, any]", description: Each of the test's other arguments by name.}
      - {name: others, type: "dict[string, any]", description: "`kwargs`, so that an unknown argument is refused."}

  - name: quoted_columns
    description: >
      In the query of a check of your own, the list of columns that an argument names, quoted for SQL. It finds them
      whatever their letter case, and refuses one that the table lacks.
    arguments:
      - {name: check, type: "dict[string, any]", description: What the descriptor's `query` was given.}
      - {name: argument, type: string, description: The name of an argument that holds one column or a list.}
