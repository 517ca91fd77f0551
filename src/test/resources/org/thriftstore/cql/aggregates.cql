CREATE TABLE t (k int, c int, s int STATIC, b tinyint, f float, d decimal, w text, l list<int>, PRIMARY KEY (k, c))
SELECT k, count(*), count(w), min(w), sum(b), avg(f), avg(d) FROM t
  k int | count bigint | count(w) bigint | min(w) text | sum(b) tinyint | avg(f) float | avg(d) decimal
  null | 0 | 0 | null | 0 | 0.0 | 0
INSERT INTO t (k, c, b, f, d, w) VALUES (1, 1, -7, 0.1, 1.5, 'b')
INSERT INTO t (k, c, b, f, d, l) VALUES (1, 2, -2, 0.2, 0.25, [1])
INSERT INTO t (k, c, w, s) VALUES (1, 3, 'B', 5)
INSERT INTO t (k, s) VALUES (2, 6)
SELECT count(*), count(c), count(l), sum(s), min(w), max(w) FROM t
  count bigint | count(c) bigint | count(l) bigint | sum(s) int | min(w) text | max(w) text
  4 | 3 | 1 | 21 | B | b
SELECT sum(b), avg(b), sum(f), avg(f), sum(d), avg(d), min(b), max(f) FROM t WHERE k = 1
  sum(b) tinyint | avg(b) tinyint | sum(f) float | avg(f) float | sum(d) decimal | avg(d) decimal | min(b) tinyint | max(f) float
  -9 | -4 | 0.3 | 0.15 | 1.75 | 0.875 | -7 | 0.2

-- Other columns come from the first row, and LIMIT has no effect.
SELECT c, w, COUNT(1) AS n, blobAsInt(intAsBlob(max(c))) AS last FROM t WHERE k = 1 LIMIT 1
  c int | w text | n bigint | last int
  1 | b | 3 | 3
SELECT count(*) FROM t WHERE k = 1 AND c > 1
  count bigint
  2
SELECT max(c) FROM t WHERE k IN (1, 2) ORDER BY c DESC
  max(c) int
  3
SELECT DISTINCT count(k) FROM t
  count(k) bigint
  2

-- A sum wraps around.
UPDATE t SET b = -128 WHERE k = 1 AND c = 3
SELECT sum(b) FROM t
  sum(b) tinyint
  119

SELECT avg(w) FROM t
  ! Invalid call to function avg, none of its type signatures match
SELECT min(c, k) FROM t
  ! Invalid call to function min, none of its type signatures match
SELECT sum(count(c)) FROM t
  ! aggregate functions cannot be used as arguments of aggregate functions
SELECT count(2) FROM t
  ! Only COUNT(1) is supported, got COUNT(2)
