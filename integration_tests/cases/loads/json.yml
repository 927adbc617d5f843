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
- {name: keys that collide, file: f.jsonl, text: "{\"a\":1}\n{\"A\":1}\n{\"a\":2,\"A\":3}\n", refused: [Line 3, collide]}
- name: keys that differ only in case
  file: f.jsonl
  text: "{\"a\":1}\n{\"A\":3,\"a\":2}\n{\"A\":4}\n"
  rows: [{a: "1", a_2: null}, {a: "2", a_2: "3"}, {a: null, a_2: "4"}]
- {name: a line separator in a string, file: f.jsonl, text: "{\"a\":\"x\Ly\"}\n", rows: [{a: "x\Ly"}]}
- {name: an element that is no object, file: f.json.gz, text: '[{"a":1}, 7]', rows: [{a: "1"}, "7"]}
- {name: JSON Lines named .json, file: f.json, text: "{\"a\":1}\n{\"a\":2}\n", rows: [{a: "1"}, {a: "2"}]}
- {name: an array named .jsonl, file: f.jsonl, text: "[\n{\"a\":1},\n{\"a\":2}\n]", rows: [{a: "1"}, {a: "2"}]}
- {name: JSON Lines that begin with an array, file: f.jsonl, text: "[1]\n{\"a\":2}\n", rows: ["[1]", {a: "2"}]}
- {name: an empty JSON file, file: f.json, text: "\n", refused: [empty]}
- {name: an empty array, file: f.json, text: "[]", rows: []}
- {name: an array that is cut off, file: f.json, text: "[\n{\"a\":1},\n{\"a\":", refused: [line 3]}
- {name: an object around the array, file: f.json, text: "{\n\"data\": []\n}", refused: [neither a JSON array, --records data]}
- {name: a key named like the lineage, file: f.jsonl, text: '{"_file":1}', rows: [{sent__file: "1"}]}

- {name: an envelope, file: f.json, text: "{\n\"n\": 1, \"d\": {\"a.b\": [{\"id\": 1.10}, 7]}}", options: [--records=d.a.b], rows: [{id: "1.10"}, "7"]}
- {name: an envelope that was not named, file: f.json, text: '{"d": {"x": [], "items": [{"id": 1}]}}', rows: [{d: '{"x": [], "items": [{"id": 1}]}'}], says: [--again --records d.items]}
- {name: an envelope with a record on each line, file: f.json, text: "{\"items\": [\n{\"id\": 1}\n]}", refused: [--records items]}
- {name: a wrong path, file: f.json, text: '{"items": [{"id": 1}]}', options: [--records=rows], refused: ["'rows'", --records items]}
- {name: an envelope that repeats its key, file: f.json, text: '{"a": [{"id": 1}], "a": []}', options: [--records=a], refused: [repeats no key]}
- {name: an envelope that is cut off, file: f.json, text: "{\"a\": [\n{\"id\": 1},", options: [--records=a], refused: [line 2]}
- name: a page on each line
  file: f.jsonl
  text: "{\"a\":[{\"id\":1},{\"id\":2}]}\n{\"error\":1}\n{\"a\":null}\n{\"a\":[{\"id\":3}]}\n"
  options: [--records=a]
  rows: [{id: "1"}, {id: "2"}, '{"error":1}', {id: "3"}]

- name: flattened
  file: f.json
  text: '[{"to": null, "gone": null}, {"to": {"city": "Oslo", "at": {"n": 1.10, "ok": true}, "l": [1, 2], "e": {}}}]'
  options: [--flatten]
  rows:
    - {to.city: null, to.at.n: null, to.at.ok: null, to.l: null, to.e: null, gone: null}
    - {to.city: Oslo, to.at.n: "1.10", to.at.ok: "true", to.l: "[1, 2]", to.e: "{}", gone: null}
- name: flattening hides no value
  file: f.jsonl
  text: "{\"a.b\":1}\n{\"a.b\":1,\"a\":{\"b\":2}}\n{\"a\":{\"b\":1,\"b\":2}}\n{\"a\":NaN}\n[1]\n"
  options: [--flatten]
  rows: [{a.b: "1"}, '{"a.b":1,"a":{"b":2}}', '{"a":{"b":1,"b":2}}', '{"a":NaN}', "[1]"]
- name: exploded and flattened
  file: f.json
  text: '[{"id": 1, "l": [{"s": "a"}, {"s": "b"}]}, {"id": 2, "l": []}, {"id": 3, "l": null}, {"id": 4}, {"id": 5, "l": {"s": "c"}}]'
  options: [--flatten, --explode=l]
  rows: [{id: "1", l.s: a}, {id: "1", l.s: b}, {id: "2", l.s: null}, {id: "3", l.s: null}, {id: "4", l.s: null}, {id: "5", l.s: c}]
- name: exploded alone, inside an object
  file: f.jsonl
  text: '{"o": {"id": 1, "l": [{"s": 1}, "x", null]}, "p": {"q": 1}}'
  options: [--explode=o.l]
  rows: [{o.id: "1", p: '{"q": 1}', o.l: '{"s": 1}'}, {o.id: "1", p: '{"q": 1}', o.l: x}, {o.id: "1", p: '{"q": 1}', o.l: null}]
- name: a record with a malformed element is kept whole
  file: f.jsonl
  text: '{"l": [{"s": 1}, {"s": 1, "s": 2}]}'
  options: [--flatten, --explode=l]
  rows: ['{"l": [{"s": 1}, {"s": 1, "s": 2}]}']
- {name: no such list, file: f.json, text: '[{"lines": [1]}]', options: [--explode=line], refused: ["'line'", "out: lines"]}
- {name: two lists, file: f.json, text: "[]", options: [--explode=a, --explode=b], refused: [give it once]}
