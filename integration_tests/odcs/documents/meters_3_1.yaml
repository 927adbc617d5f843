apiVersion: v3.1.0
kind: DataContract
id: meters
version: 1.0.0
status: active
team: {name: grid-team}
slaProperties:
  - {property: freshness, value: 6, unit: h, element: readings.read_at}
  - {property: latency, value: 30, unit: d, element: meters.checked_on}
schema:
  - name: meters
    properties: [{name: checked_on, logicalType: date}]
  - name: readings
    description: One reading of one meter.
    properties:
      - name: read_at
        logicalType: timestamp
        logicalTypeOptions: {defaultTimezone: Europe/Berlin, minimum: 2026-03-01 00:00:00}
        primaryKey: true
        primaryKeyPosition: 2
      - name: meter
        logicalType: string
        logicalTypeOptions: {pattern: '^M\s?\d{2}', maxLength: 6}
        primaryKey: true
        primaryKeyPosition: 1
        relationships: [{to: meters.id}]
      - name: kwh
        logicalType: number
        physicalType: decimal(20,2)
        logicalTypeOptions: {exclusiveMaximum: 100000000000000000.25, multipleOf: 0.25}
        quality:
          - {metric: missingValues, arguments: {missingValues: [null, '', n/a]}, mustBeLessThan: 25, unit: percent}
          - {type: sql, name: peak, query: 'select max({property}) as peak from {object};', mustBeBetween: [0, 50]}
      - name: phase
        logicalType: integer
        logicalTypeOptions: {format: u8}
        quality:
          - {metric: invalidValues, arguments: {validValues: [1, 2, 3]}, mustBe: 0, severity: warning}
          - {metric: nullValues, mustBeLessOrEqualTo: 1}
      - name: order
        logicalType: string
        unique: true
    quality:
      - {metric: duplicateValues, name: one phase, arguments: {properties: [meter, phase]}, mustBe: 0}
      - {type: text, description: Readings are taken by hand.}
      - {type: sql, name: wipe, query: 'select count(*) from {object} where true; drop table meters', mustBe: 0}
