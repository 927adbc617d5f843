- name: members of a struct
  tables:
    t: |
      from (values
        (1, {'City': 'Oslo', 'floor': 2, 'geo': {'lat': 0.1::float}, 'seen': timestamp '2026-03-10 12:00'}),
        (2, {'City': ' ', 'floor': -1, 'geo': {'lat': 0.2::float}, 'seen': timestamp '2026-03-10 13:00'}),
        (3, {'City': 'Oslo', 'floor': 2, 'geo': null, 'seen': timestamp '2026-03-09 12:00'}),
        (4, null)
      ) v(id, address)
    flat: |
      from (values (1, 2.0, timestamp '2026-03-10 12:00'), (2, -1.0, '2026-03-10 13:00'), (3, 2.5, '2026-03-09 12:00'), (4, null, null))
        v(id, "address.floor", "address.seen")
  checks:
    - {test: {complete: {columns: [address.City]}}, expect: fail 2}
    - {column: address.floor, test: {in_range: {min: 0}}, expect: fail 1}
    - {test: {in_range: {column_name: address.geo.lat, max: 0.1}}, expect: fail 1}
    - {test: {unique_key: {columns: [address.floor]}}, expect: fail 2, rows: [{address.floor: 2, _observed: 2}, {address.floor: null}], not_on: {bigquery: Its columns cannot have such names.}}
    - {test: {partitions_present: {column_name: address.seen, last: 1, by: [address.floor]}}, expect: fail 1}
    - {test: {no_retry_storm: {columns: [address.City], time: address.seen, within: 1 day}}, expect: fail 1}
    - {test: {no_orphans: {columns: [address.floor], to: $flat, fields: [id]}}, expect: fail 1}
    - {test: {rows_match: {to: $flat, key: [id]}}, expect: fail 1}
    - {test: {reconciles: {source: $flat, time: address.seen, sums: [address.floor]}}, expect: fail 1}
    - {test: {complete: {columns: [ADDRESS.CITY]}}, expect: fail 2, ephemeral: false}
    - {test: {complete: {columns: [id.part]}}, refused: id is not a struct}

- name: a column of that very name comes first
  tables: {t: "select {'floor': 2} as address, -1 as \"address.floor\""}
  checks:
    - {test: {in_range: {column_name: address.floor, min: 0}}, expect: fail 1}
