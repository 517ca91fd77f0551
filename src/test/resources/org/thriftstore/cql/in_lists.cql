CREATE TABLE t (a int, b text, c int, d int, v int, PRIMARY KEY ((a, b), c, d)) WITH CLUSTERING ORDER BY (c DESC, d ASC)
UPDATE t SET v = 1 WHERE a IN (2, 1) AND b IN ('y', 'x') AND c = 1 AND d = 1
UPDATE t SET v = 2 WHERE a IN (1, 2) AND b = 'x' AND c = 2 AND d = 1
UPDATE t SET v = 3 WHERE a = 1 AND b = 'x' AND c = 2 AND d = 2
SELECT * FROM t WHERE a IN (2, 1, 2) AND b IN ('y', 'x') AND c = 1
  a int | b text | c int | d int | v int
  1 | x | 1 | 1 | 1
  1 | y | 1 | 1 | 1
  2 | x | 1 | 1 | 1
  2 | y | 1 | 1 | 1
SELECT * FROM t WHERE a = 1 AND b = 'x' AND c IN (1, 2) AND d IN (2, 1)
  a int | b text | c int | d int | v int
  1 | x | 2 | 1 | 2
  1 | x | 2 | 2 | 3
  1 | x | 1 | 1 | 1
SELECT * FROM t WHERE a = 1 AND b = 'x' AND c IN (1, 2) AND d > 1
  a int | b text | c int | d int | v int
  1 | x | 2 | 2 | 3
SELECT * FROM t WHERE a IN (1, 2) AND b = 'x' AND c IN (1, 2) ORDER BY c ASC LIMIT 3
  a int | b text | c int | d int | v int
  2 | x | 1 | 1 | 1
  1 | x | 1 | 1 | 1
  2 | x | 2 | 1 | 2
SELECT * FROM t WHERE a IN () AND b IN ('x')
  (no rows)
SELECT * FROM t WHERE c IN (2, 3) AND d = 2 ALLOW FILTERING
  a int | b text | c int | d int | v int
  1 | x | 2 | 2 | 3

-- The token narrows a list of keys.
SELECT DISTINCT a, b FROM t
  a int | b text
  1 | y
  1 | x
  2 | y
  2 | x
SELECT DISTINCT a, b FROM t WHERE a IN (1, 2) AND b IN ('x', 'y') AND token(a, b) > token(1, 'x')
  a int | b text
  2 | x
  2 | y
SELECT DISTINCT a, b FROM t WHERE token(a, b) = token(2, 'y') AND a IN (1, 2) AND b = 'y'
  a int | b text
  2 | y
DELETE FROM t WHERE a IN (1, 2) AND b IN ('x', 'z')
SELECT * FROM t
  a int | b text | c int | d int | v int
  1 | y | 1 | 1 | 1
  2 | y | 1 | 1 | 1

-- A compact table with one row for each key can be filtered without an index.
CREATE TABLE flat (k int PRIMARY KEY, v int, w int) WITH COMPACT STORAGE
UPDATE flat SET v = 1, w = 1 WHERE k IN (1, 2)
UPDATE flat SET v = 2 WHERE k = 3
SELECT k FROM flat WHERE v > 1 ALLOW FILTERING
  k int
  3
SELECT k FROM flat WHERE v = 1 AND w <= 1 AND k = 2 ALLOW FILTERING
  k int
  2
SELECT k FROM flat WHERE v = 1
  ! Cannot execute this query as it might involve data filtering and thus may have unpredictable
