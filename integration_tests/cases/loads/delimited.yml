- name: cells land as they were sent
  text: "a,b,c\n007,1.10,NULL\n#1, x ,\\N\n\"\",,\"a\"\"b\"\n"
  rows: [{a: "007", b: "1.10", c: "NULL"}, {a: "#1", b: " x ", c: '\N'}, {a: "", b: null, c: 'a"b'}]
- name: a byte-order mark, CRLF, blank lines and a line break in quotes
  text: "\ufeff\r\n\"a\",b\r\n\r\n1,\"x\r\n\r\ny\"\r\n  \r\n2,z"
  rows: [{a: "1", b: "x\r\n\r\ny"}, {a: "2", b: z}]
- {name: old Mac line ends, text: "a,b\r1,2\r3,4\r", rows: [{a: "1", b: "2"}, {a: "3", b: "4"}]}
- {name: semicolons with decimal commas, text: "a;b\n1,5;2,5\n", rows: [{a: "1,5", b: "2,5"}]}
- {name: tabs, file: f.tsv, text: "a,x\tb\n1,2\t3\n", rows: [{"a,x": "1,2", b: "3"}]}
- {name: pipes, file: f.txt, text: "a|b\n1|2\n", rows: [{a: "1", b: "2"}]}
- {name: a stated delimiter, text: "sep=;\na;b,c\n1;2,3\n", rows: [{a: "1", "b,c": "2,3"}]}
- {name: one column, text: "a\n1\n\n\"\"\n", rows: [{a: "1"}, {a: ""}]}
- {name: a header alone, text: "a,b\n", rows: []}
- {name: a delimiter ends each line, text: "a,b,\n1,2,\n", rows: [{a: "1", b: "2"}]}
- {name: a column with no name, text: ",a,b\n0,1,2\n", rows: [{column_1: "0", a: "1", b: "2"}]}
- {name: a quote inside a cell, text: "a,b\n7\" record,2\n", rows: [{a: '7" record', b: "2"}]}
- {name: a row of empty cells, text: "a,b\n,\n", rows: [{a: null, b: null}]}
- {name: gzip, file: F.CSV.GZ, text: "a,b\n1,2\n", rows: [{a: "1", b: "2"}]}
- {name: another suffix, file: f.dat, text: "a,b\n1,2\n", options: [--format=csv], rows: [{a: "1", b: "2"}]}
- name: names are never SQL or markup
  file: "[red]'); drop table x; --.csv"
  text: "\"x\"\" varchar); --\",order,{{ 1 }},a`b,%s\n1,2,3,4,5\n"
  rows: [{'x" varchar); --': "1", order: "2", "{{ 1 }}": "3", "a`b": "4", "%s": "5"}]
  says: ["[red]'); drop table x; --.csv"]

- name: lines of the wrong width are kept
  text: "a,b\n1,2,3\n4\n5,6\n\"x\ny\",8,9\n"
  rows: ["1,2,3", "4", {a: "5", b: "6"}, "\"x\ny\",8,9"]
  says: ["3 malformed", "the first at _row 1"]
- {name: the first line is the header though all others are wider, text: "a,b\n1,2,3\n4,5,6\n", rows: ["1,2,3", "4,5,6"]}

- {name: a title, text: "Sales\n\na,b\n1,2\n", refused: ["'Sales'", "--header-row 3"]}
- {name: a padded title, text: "Sales;;\na;b;c\n1;2;3\n", refused: ["'Sales'", "--header-row 2"]}
- {name: a title that is skipped, text: "Sales\n\na,b\n1,2\n", options: [--header-row=3], rows: [{a: "1", b: "2"}]}
- {name: a header row past the end, text: "a,b\n", options: [--header-row=5], refused: [--header-row]}
- {name: two possible delimiters, text: "a,b;c\n1,2;3\n", refused: [commas or semicolons, --delimiter]}
- {name: a given delimiter, text: "a,b;c\n1,2;3\n", options: ["--delimiter=;"], rows: [{"a,b": "1,2", c: "3"}]}
- {name: an unclosed quote, text: "a,b\n1,2\n3,\"x\n4,5\n", refused: [line 3, never closed]}
- {name: a stray quote that would swallow rows, text: "a,b\n1,\"x\n2,3\n4,\"y\"\n", refused: [line 2, line 4]}
- {name: quotes that are only text, text: "a,b\n1,\"x\n", options: [--no-quotes], rows: [{a: "1", b: '"x'}]}
- {name: another encoding, text: "a,b\né,2\n", saved_as: cp1252, refused: [--encoding]}
- {name: a named encoding, text: "a,b\né,€\n", saved_as: cp1252, options: [--encoding=cp1252], rows: [{a: é, b: €}]}
- {name: UTF-16 with no mark, text: "a,b\n1,2\n", saved_as: utf-16-le, refused: [--encoding]}
- {name: UTF-16 that is named, text: "a\tb\né\t2\n", saved_as: utf-16, options: [--encoding=utf-16], rows: [{a: é, b: "2"}]}
- {name: an empty file, text: "", refused: [empty]}
- {name: an unknown suffix, file: f.dat, text: "a,b\n", refused: [--format]}
- {name: headers that collide, text: "Id, id \n1,2\n", refused: ["'Id' and 'id' collide"]}
- {name: a header named like the lineage, text: "a,Input_ID\n1,2\n", refused: ["'Input_ID' collides"]}
