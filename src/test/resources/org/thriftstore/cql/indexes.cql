CREATE TABLE logs (a int, b int, c int, d int, s int STATIC, v text, w int, PRIMARY KEY ((a, b), c, d))
INSERT INTO logs (a, b, c, d, s, v, w) VALUES (1, 1, 1, 1, 7, 'x', 1)
INSERT INTO logs (a, b, c, d, v, w) VALUES (1, 1, 2, 2, 'x', 2)
INSERT INTO logs (a, b, c, d, v, w) VALUES (1, 2, 1, 2, 'y', 3)
INSERT INTO logs (a, b, c, d, v) VALUES (2, 1, 3, 1, 'x')

-- An index takes in the rows that exist, and follows later changes.
CREATE INDEX ON logs (v)
SELECT * FROM logs WHERE v = 'x'
  a int | b int | c int | d int | s int | v text | w int
  1 | 1 | 1 | 1 | 7 | x | 1
  1 | 1 | 2 | 2 | 7 | x | 2
  2 | 1 | 3 | 1 | null | x | null
SELECT a, c FROM logs WHERE v = 'x' LIMIT 2
  a int | c int
  1 | 1
  1 | 2
SELECT c FROM logs WHERE v = 'x' AND a = 1 AND b = 1
  c int
  1
  2
SELECT c FROM logs WHERE v = 'x' AND a = 1 AND b = 1 AND c > 1
  c int
  2
SELECT a, c FROM logs WHERE v = 'x' AND c = 3 ALLOW FILTERING
  a int | c int
  2 | 3
SELECT a, c FROM logs WHERE v = 'x' AND token(a, b) > token(2, 1)
  (no rows)
SELECT a, c FROM logs WHERE v = 'x' AND w > 1
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT a, c FROM logs WHERE v = 'x' AND w > 1 AND w <= 2 ALLOW FILTERING
  a int | c int
  1 | 2
SELECT a, c FROM logs WHERE v = 'x' AND d = 1
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT a, c FROM logs WHERE v = 'x' AND d = 1 ALLOW FILTERING
  a int | c int
  1 | 1
  2 | 3
SELECT a, c FROM logs WHERE v = 'x' AND a = 2
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT a, c FROM logs WHERE v = 'x' AND b = 1 ALLOW FILTERING
  a int | c int
  1 | 1
  1 | 2
  2 | 3
UPDATE logs SET v = 'y' WHERE a = 1 AND b = 1 AND c = 1 AND d = 1
DELETE FROM logs WHERE a = 2 AND b = 1
SELECT a, b, c FROM logs WHERE v = 'x'
  a int | b int | c int
  1 | 1 | 2
SELECT a, b, c FROM logs WHERE v = 'y'
  a int | b int | c int
  1 | 1 | 1
  1 | 2 | 1
SELECT * FROM logs WHERE v > 'x'
  ! Predicates on non-primary-key columns (v) are not yet supported for non secondary index queries
SELECT * FROM logs WHERE v = null
  ! Unsupported null value for
SELECT * FROM logs WHERE v = 'x' AND a = 1 AND b IN (1, 2)
  ! Select on indexed columns and with IN clause for the PRIMARY KEY are not supported
SELECT * FROM logs WHERE v = 'x' AND a = 1 AND b = 1 ORDER BY c
  ! ORDER BY with 2ndary indexes is not supported.
SELECT s FROM logs WHERE v = 'x'
  ! Queries using 2ndary indexes don't support selecting only static columns

-- Parts of the primary key.
CREATE INDEX by_b ON logs (b)
CREATE INDEX IF NOT EXISTS by_d ON logs (d)
SELECT a, b, c, s FROM logs WHERE b = 1
  a int | b int | c int | s int
  1 | 1 | 1 | 7
  1 | 1 | 2 | 7
SELECT a, b, c FROM logs WHERE d = 2
  a int | b int | c int
  1 | 1 | 2
  1 | 2 | 1
SELECT a, b, c FROM logs WHERE a = 1 AND b = 1 AND d = 2
  a int | b int | c int
  1 | 1 | 2
SELECT a, b, c FROM logs WHERE c = 1 AND d = 2 ALLOW FILTERING
  a int | b int | c int
  1 | 2 | 1
SELECT a, b, c FROM logs WHERE b = 1 AND c = 2 ALLOW FILTERING
  a int | b int | c int
  1 | 1 | 2
SELECT a, b, c FROM logs WHERE b = 1 AND d = 2
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT a, b, c FROM logs WHERE b = 1 AND d = 2 ALLOW FILTERING
  a int | b int | c int
  1 | 1 | 2
SELECT a, b, c FROM logs WHERE d > 1
  ! PRIMARY KEY column "d" cannot be restricted as preceding column "c" is not restricted
ALTER TABLE logs RENAME d TO e
  ! Cannot rename column d because it is secondary indexed

-- Names.
CREATE INDEX ON logs (v)
  ! Index already exists
CREATE INDEX IF NOT EXISTS ON logs (v)
CREATE INDEX by_b ON logs (w)
  ! Duplicate index name by_b
CREATE INDEX ON logs (nope)
  ! No column definition found for column nope
CREATE INDEX ON nope (v)
  ! unconfigured
CREATE INDEX ON logs (keys(w))
  ! Cannot create index on keys of column
DROP INDEX logs_v_idx
DROP INDEX script_indexes.by_b
DROP INDEX by_b
  ! Index 'by_b' could not be found in any of the tables of keyspace 'script_indexes'
DROP INDEX IF EXISTS by_b
SELECT * FROM logs WHERE v = 'x'
  ! Predicates on non-primary-key columns (v) are not yet supported for non secondary index queries

-- Collections.
CREATE TABLE c (k int PRIMARY KEY, s set<text>, l list<int>, m map<text, int>, n map<text, int>)
CREATE INDEX ON c (k)
  ! Cannot create secondary index on partition key column k
CREATE INDEX ON c (s)
CREATE INDEX ON c (l)
CREATE INDEX ON c (m)
CREATE INDEX ON c (keys(n))
CREATE INDEX ON c (keys(m))
  ! Cannot create index on keys(m): an index on values(m) already exists and indexing a map on more
INSERT INTO c (k, s, l, m, n) VALUES (1, {'a', 'b'}, [1, 2], {'x': 1}, {'x': 1})
INSERT INTO c (k, s, l, m, n) VALUES (2, {'b'}, [2], {'y': 1}, {'y': 1})
SELECT k FROM c WHERE s CONTAINS 'b'
  k int
  1
  2
SELECT k FROM c WHERE l CONTAINS 1
  k int
  1
SELECT k FROM c WHERE m CONTAINS 1
  k int
  1
  2
SELECT k FROM c WHERE n CONTAINS KEY 'y'
  k int
  2
SELECT k FROM c WHERE k = 2 AND s CONTAINS 'b'
  k int
  2
SELECT k FROM c WHERE s CONTAINS 'a' AND s CONTAINS 'b'
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT k FROM c WHERE s CONTAINS 'a' AND s CONTAINS 'b' ALLOW FILTERING
  k int
  1
SELECT k FROM c WHERE l CONTAINS 2 AND m CONTAINS KEY 'y' ALLOW FILTERING
  k int
  2
SELECT k FROM c WHERE m CONTAINS KEY 'y'
  ! Predicates on non-primary-key columns (m) are not yet supported for non secondary index queries
UPDATE c SET s = {'c'} WHERE k = 1
SELECT k FROM c WHERE s CONTAINS 'b'
  k int
  2

-- Compact tables.
CREATE TABLE flat (k int PRIMARY KEY, v text, w int) WITH COMPACT STORAGE
CREATE INDEX ON flat (v)
INSERT INTO flat (k, v, w) VALUES (1, 'x', 1)
INSERT INTO flat (k, v, w) VALUES (2, 'x', 2)
SELECT * FROM flat WHERE v = 'x'
  k int | v text | w int
  1 | x | 1
  2 | x | 2
SELECT * FROM flat WHERE v = 'x' AND w < 2 ALLOW FILTERING
  k int | v text | w int
  1 | x | 1
