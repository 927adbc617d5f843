apiVersion: v3.0.2
kind: DataContract
id: deliveries
version: 2.3.0
status: active
domain: logistics
description: {purpose: Parcels that reached a door., usage: Billing}
servers: [{server: drop, type: local, path: deliveries.csv, format: csv}]
team:
  - {username: old-depot, role: Owner, dateOut: 2025-01-31}
  - {username: depot-team, role: Data Owner, dateIn: 2025-02-01}
slaDefaultElement: deliveries.delivered_at
slaProperties:
  - {property: latency, value: 2, unit: d}
  - {property: retention, value: 7, unit: y}
schema:
  - name: deliveries
    properties:
      - name: parcel_id
        physicalName: Parcel No
        logicalType: integer
        primaryKey: true
      - name: country
        logicalType: string
        physicalType: char(2)
        quality: [{rule: validValues, validValues: [NO, SE]}]
      - name: weight
        logicalType: number
        physicalType: NUMERIC(6, 2)
        logicalTypeOptions: {minimum: 0, exclusiveMinimum: true, maximum: 30, exclusiveMaximum: false}
      - name: delivered_at
        logicalType: date
        logicalTypeOptions: {format: dd.MM.yy HH:mm, minimum: 01.01.26 00:00}
        required: true
      - name: raw_note
        classification: restricted
        businessName: Note of the driver
        quality:
          - {rule: duplicateCount, mustBeLessThan: 2, severity: warning}
          - {rule: spelling, language: nb}
    quality:
      - {rule: rowCount, mustBeGreaterThan: 1, mustBeLessThan: 4}
      - type: sql
        name: light parcels to Sweden
        query: SELECT COUNT(*) FROM ${table} WHERE country = 'SE' AND weight > 20
        mustBe: 0
