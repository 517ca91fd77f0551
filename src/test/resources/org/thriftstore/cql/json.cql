CREATE TYPE part (id int, "Name" text)
CREATE TABLE t (k int PRIMARY KEY, "Up" text, b blob, f float, d decimal, big varint, ok boolean, at timestamp, day date, id uuid, ip inet, p frozen<part>, l list<smallint>, m map<int, text>)
INSERT INTO t JSON '{"K": 1, "\"Up\"": "a\"\\\né", "b": "0xCAFE", "f": 1e10, "d": 1.50, "big": 123456789012345678901234567890, "ok": true, "at": 1432206182001, "day": "2015-05-21", "id": "4bd1e0a0-0000-4000-8000-000000000001", "ip": "::1", "p": {"\"Name\"": "bolt"}, "l": [2, "1"], "m": {"2": "b", "-1": "a"}}'
SELECT JSON * FROM t
  [json] text
  {"k": 1, "\"Up\"": "a\"\\\né", "at": "2015-05-21 11:03:02.001Z", "b": "0xcafe", "big": 123456789012345678901234567890, "d": 1.5, "day": "2015-05-21", "f": 1.0E10, "id": "4bd1e0a0-0000-4000-8000-000000000001", "ip": "0:0:0:0:0:0:0:1", "l": [2, 1], "m": {"-1": "a", "2": "b"}, "ok": true, "p": {"id": null, "\"Name\"": "bolt"}}

-- Any value may be a string, and a column that is left out becomes null.
INSERT INTO t JSON '{"k": "1", "f": "NaN", "d": "1.50", "ok": "false", "at": "2015-05-21 11:03+0100", "l": "[3]", "m": null}' USING TIMESTAMP 9000000000000000
SELECT JSON * FROM t
  [json] text
  {"k": 1, "\"Up\"": null, "at": "2015-05-21 10:03:00.000Z", "b": null, "big": null, "d": 1.50, "day": null, "f": null, "id": null, "ip": null, "l": [3], "m": null, "ok": false, "p": null}
SELECT JSON k AS "Key", writetime(d), intAsBlob(k), p.id FROM t
  [json] text
  {"\"Key\"": 1, "writetime(d)": 9000000000000000, "system.intasblob(k)": "0x00000001", "p.id": null}
SELECT JSON DISTINCT k FROM t
  [json] text
  {"k": 1}
SELECT JSON count(*), max(d) FROM t
  [json] text
  {"count": 1, "system.max(d)": 1.50}
SELECT toJson(l), toJson(b), toJson(toJson(at)) FROM t
  tojson(l) text | tojson(b) text | tojson(tojson(at)) text
  [3] | null | "\"2015-05-21 10:03:00.000Z\""
INSERT INTO t JSON '{"k": 2}' IF NOT EXISTS
  [applied] boolean
  true
BEGIN BATCH INSERT INTO t JSON '{"k": 3, "big": 3}' INSERT INTO t JSON '{"k": 4, "big": 4}' APPLY BATCH
UPDATE t SET big = fromJson('-5'), "Up" = fromJson('null') WHERE k = fromJson('3')
SELECT k, big FROM t WHERE k IN (2, 3, 4)
  k int | big varint
  2 | null
  3 | -5
  4 | 4

INSERT INTO t JSON '{"big": 1}'
  ! Invalid null value in condition for column k
INSERT INTO t JSON '{"k": 1, "Up": "x"}'
  ! JSON values map contains unrecognized column: up
INSERT INTO t JSON '{"k": 2147483648}'
  ! Error decoding JSON value for k:
INSERT INTO t JSON '{"k": 1, "day": 1}'
  ! Error decoding JSON value for day: Expected a
INSERT INTO t JSON '{"k": 1, "l": [[1]]}'
  ! Error decoding JSON value for l: Expected a
INSERT INTO t JSON '{"k": 1, "m": {"1": null}}'
  ! Error decoding JSON value for m: Invalid null value in map
INSERT INTO t JSON '{"k": 1, "p": {"name": "x"}}'
  ! Error decoding JSON value for p: Unknown field 'name' in value of user defined type part
INSERT INTO t JSON '{k: 1}'
  ! Could not decode JSON string
INSERT INTO t JSON '{"k": 1,}'
  ! Could not decode JSON string
INSERT INTO t JSON ''
  ! Could not decode JSON string
UPDATE t SET "Up" = toJson(1) WHERE k = 1
  ! toJson() may only be used within the selection clause of SELECT statements

-- The word is not reserved.
CREATE TABLE json (json int PRIMARY KEY)
INSERT INTO json (json) VALUES (1)
SELECT json FROM json
  json int
  1
SELECT json json FROM json
  [json] text
  {"json": 1}
