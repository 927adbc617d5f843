- name: values keep their text
  file: f.json
  text: |
    [
      {"n": 12345678901234567890.10, "e": 1E+2, "z": -0, "s": "007", "empty": "", "yes": true, "none": null},
      {"n": {"a": [1.10, "x"],  "b": null}, "e": [], "s": "\u00e9\n"}
    ]
  rows:
    - {n: "12345678901234567890.10", e: "1E+2", z: "-0", s: "007", empty: "", "yes": "true", none: null}
    - {n: '{"a": [1.10, "x"],  "b": null}', e: "[]", z: null, s: "é\n", empty: null, "yes": null, none: null}
- name: keys in any order and case, and a key that comes late
  file: f.jsonl
  text: "\ufeff{\"a\":1,\"b\":2}\r\n\r\n{\" B\":3,\"A\":4}\r\n{\"c\":5}\r\n{}"
  rows: [{a: "1", b: "2", c: null}, {a: "4", b: "3", c: null}, {a: null, b: null, c: "5"}, {a: null, b: null, c: null}]
- name: lines that do not parse are kept
  file: f.ndjson.gz
  text: "{\"a\":1}\n{\"a\":\n[1]\n{\"a\":NaN}\n{\"a\":\"\\ud800\"}\n{\"a\":2} x\n"
  rows: [{a: "1"}, '{"a":', "[1]", '{"a":NaN}', '{"a":"\ud800"}', '{"a":2} x']
- name: a key that is sent twice hides neither value
  file: f.jsonl
  text: "{\"a\":1}\n{\"a\":2,\"a\":3}\n"
  rows: [{a: "1"}, '{"a":2,"a":3}']
- {name: keys that collide, file: f.jsonl, text: "{\"a\":1}\n{\"a\":2,\"A\":3}\n", refused: [Line 2, collide]}
- {name: a line separator in a string, file: f.jsonl, text: "{\"a\":\"x\Ly\"}\n", rows: [{a: "x\Ly"}]}
- {name: an element that is no object, file: f.json.gz, text: '[{"a":1}, 7]', rows: [{a: "1"}, "7"]}
- {name: JSON Lines named .json, file: f.json, text: "{\"a\":1}\n{\"a\":2}\n", rows: [{a: "1"}, {a: "2"}]}
- {name: an empty array, file: f.json, text: "[]", rows: []}
- {name: an array that is cut off, file: f.json, text: "[\n{\"a\":1},\n{\"a\":", refused: [line 3]}
- {name: an object around the array, file: f.json, text: "{\n\"data\": []\n}", refused: [neither a JSON array]}
- {name: a key named like the lineage, file: f.jsonl, text: '{"_file":1}', refused: ["'_file' collides"]}
