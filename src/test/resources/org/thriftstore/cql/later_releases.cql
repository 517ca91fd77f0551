-- A user type that is not frozen keeps each field in a cell, as from Cassandra 3.6.
CREATE TYPE point (x int, y text)
CREATE TABLE t (k int, c smallint, p point, s point STATIC, PRIMARY KEY (k, c))
INSERT INTO t (k, c, p) VALUES (1, 1, {x: 1, y: 'old'}) USING TIMESTAMP 10
UPDATE t USING TIMESTAMP 20 SET p.y = 'new', s.x = 5 WHERE k = 1 AND c = 1
UPDATE t USING TIMESTAMP 15 SET p = {x: 2, y: 'late'} WHERE k = 1 AND c = 1
SELECT p, s, p.y FROM t WHERE k = 1 ORDER BY c DESC
  p frozen<point> | s frozen<point> | p.y text
  (2, new) | (5, null) | new
ALTER TYPE point ADD z int
UPDATE t SET p.z = 3 WHERE k = 1 AND c = 1 IF p.x = 2
  [applied] boolean
  true
DELETE p.x FROM t WHERE k = 1 AND c = 1
SELECT JSON p FROM t
  [json] text
  {"p": {"x": null, "y": "new", "z": 3}}
DELETE p FROM t WHERE k = 1 AND c = 1
SELECT p FROM t
  p frozen<point>
  null
UPDATE t SET p.w = 1 WHERE k = 1 AND c = 1
  ! field
CREATE INDEX ON t (p)
  ! on non-frozen
CREATE TABLE bad (k point PRIMARY KEY)
  ! Invalid non-frozen user-defined type for PRIMARY KEY component k

-- Cassandra 2.2 gets these right only over the native protocol, if at all.
CREATE TABLE f (k frozen<set<int>>, c frozen<list<text>>, t tuple<int, int>, m frozen<map<tuple<int, text>, int>>, PRIMARY KEY (k, c, t)) WITH CLUSTERING ORDER BY (c DESC, t DESC)
CREATE INDEX ON f (full(m))
INSERT INTO f (k, c, t, m) VALUES ({2, 1}, ['a'], (1, 2), {(1, 'x'): 2}) USING TIMESTAMP 7
INSERT INTO f JSON '{"k": [1, 2], "c": ["a", "b"], "t": [null, 3], "m": {"[3, \"y\"]": 4}}'
SELECT JSON * FROM f WHERE k = {1, 2}
  [json] text
  {"k": [1, 2], "c": ["a", "b"], "t": [null, 3], "m": {"[3, \"y\"]": 4}}
  {"k": [1, 2], "c": ["a"], "t": [1, 2], "m": {"[1, \"x\"]": 2}}
SELECT c, writetime(m) FROM f WHERE m = {(1, 'x'): 2}
  c frozen<list<text>> | writetime(m) bigint
  [a] | 7
SELECT t FROM f WHERE k = fromJson('[2, 1]') AND c > ['a']
  t frozen<tuple<int, int>>
  (null, 3)

-- What DESCRIBE prints in Cassandra 3, and a snapshot's schema.
CREATE TABLE described (k int PRIMARY KEY, gone int, tags set<text>) WITH crc_check_chance = 0.5 AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'} AND compaction = {'class': 'TimeWindowCompactionStrategy'} AND speculative_retry = '99PERCENTILE' AND cdc = false AND extensions = {}
CREATE INDEX ON described (values(tags))
ALTER TABLE described DROP gone USING TIMESTAMP 1500000000000000
ALTER TABLE described WITH compression = {'enabled': 'false'}
ALTER TABLE described WITH cdc = true
ALTER TABLE described WITH crc_check_chance = 2
  ! crc_check_chance must be

-- An index on a static column finds whole partitions, as from Cassandra 3.4.
CREATE TABLE owned (k int, c int, owner text STATIC, tags set<text> STATIC, v int, PRIMARY KEY (k, c))
INSERT INTO owned (k, c, owner, v) VALUES (1, 1, 'ann', 1)
INSERT INTO owned (k, c, tags, v) VALUES (1, 2, {'old'}, 2)
CREATE INDEX ON owned (owner)
CREATE INDEX ON owned (tags)
INSERT INTO owned (k, owner) VALUES (2, 'bob')
SELECT k, c FROM owned WHERE owner = 'ann'
  k int | c int
  1 | 1
  1 | 2
SELECT c FROM owned WHERE tags CONTAINS 'old' AND v = 2 ALLOW FILTERING
  c int
  2
SELECT k, c FROM owned WHERE owner = 'bob'
  k int | c int
  2 | null
DELETE FROM owned WHERE k = 2
UPDATE owned SET owner = 'bob' WHERE k = 1
DELETE FROM owned WHERE k = 1 AND c = 1
SELECT k, owner FROM owned WHERE owner = 'bob'
  k int | owner text
  1 | bob
SELECT k FROM owned WHERE owner = 'ann'
  (no rows)
