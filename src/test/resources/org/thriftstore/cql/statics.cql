-- One value for each partition, shown on each of its rows.
CREATE TABLE t (k int, c int, s text STATIC, tags set<text> STATIC, v text, PRIMARY KEY (k, c))
INSERT INTO t (k, c, s, v) VALUES (1, 1, 'old', 'a')
INSERT INTO t (k, c, s, v) VALUES (1, 2, 'new', 'b')
INSERT INTO t (k, c) VALUES (1, 3)
UPDATE t SET tags = tags + {'y', 'x'} WHERE k = 1
SELECT * FROM t WHERE k = 1
  k int | c int | s text | tags set<text> | v text
  1 | 1 | new | [x, y] | a
  1 | 2 | new | [x, y] | b
  1 | 3 | new | [x, y] | null
SELECT * FROM t WHERE k = 1 ORDER BY c DESC LIMIT 2
  k int | c int | s text | tags set<text> | v text
  1 | 3 | new | [x, y] | null
  1 | 2 | new | [x, y] | b
SELECT c, s FROM t WHERE k = 1 AND c = 2
  c int | s text
  2 | new
SELECT c, s FROM t WHERE k = 1 AND c IN (3, 1) ORDER BY c DESC
  c int | s text
  3 | new
  1 | new
SELECT c, s FROM t WHERE k = 1 AND c > 3
  (no rows)
SELECT s FROM t WHERE k = 1
  s text
  new
  new
  new
SELECT k, s FROM t WHERE k = 1 AND c = 1
  ! Cannot restrict clustering columns when selecting only static columns
SELECT k FROM t WHERE k = 1 AND c = 1
  k int
  1

-- A partition with only static values is one row with nulls.
INSERT INTO t (k, s) VALUES (2, 'alone')
UPDATE t SET tags = {'z'} WHERE k = 3
INSERT INTO t (k, c, v) VALUES (4, 1, 'no statics')
SELECT * FROM t
  k int | c int | s text | tags set<text> | v text
  1 | 1 | new | [x, y] | a
  1 | 2 | new | [x, y] | b
  1 | 3 | new | [x, y] | null
  2 | null | alone | null | null
  4 | 1 | null | null | no statics
  3 | null | null | [z] | null
SELECT v FROM t WHERE k = 2
  v text
  null
SELECT * FROM t WHERE k = 2 ORDER BY c DESC
  k int | c int | s text | tags set<text> | v text
  2 | null | alone | null | null
SELECT v FROM t WHERE k = 2 ORDER BY c DESC
  v text
  null
SELECT * FROM t WHERE k = 2 AND c > 0
  (no rows)
SELECT * FROM t WHERE k = 2 AND c < 9
  (no rows)
SELECT * FROM t WHERE c < 2 ALLOW FILTERING
  k int | c int | s text | tags set<text> | v text
  1 | 1 | new | [x, y] | a
  4 | 1 | null | null | no statics
SELECT count(*) FROM t
  count bigint
  6
SELECT k, c FROM t LIMIT 3
  k int | c int
  1 | 1
  1 | 2
  1 | 3

-- DISTINCT gives one row for each partition.
SELECT DISTINCT k FROM t
  k int
  1
  2
  4
  3
SELECT DISTINCT k, s, tags FROM t
  k int | s text | tags set<text>
  1 | new | [x, y]
  2 | alone | null
  4 | null | null
  3 | null | [z]
SELECT DISTINCT k, s FROM t LIMIT 2
  k int | s text
  1 | new
  2 | alone
SELECT DISTINCT s FROM t WHERE k IN (4, 2, 1, 9)
  s text
  new
  alone
  null
SELECT DISTINCT k, s FROM t WHERE token(k) > token(1)
  k int | s text
  2 | alone
  4 | null
  3 | null
SELECT DISTINCT s FROM t
  ! SELECT DISTINCT queries must request all the partition key columns (missing k)
SELECT DISTINCT k, v FROM t
  ! SELECT DISTINCT queries must only request partition key columns and/or static columns (not
SELECT DISTINCT * FROM t
  ! SELECT DISTINCT queries must only request partition key columns and/or static columns (not

-- Rows and static values are deleted apart.
DELETE FROM t WHERE k = 1 AND c = 1
DELETE s FROM t WHERE k = 1
DELETE tags['x'] FROM t WHERE k = 1
SELECT * FROM t WHERE k = 1
  k int | c int | s text | tags set<text> | v text
  1 | 2 | null | [y] | b
  1 | 3 | null | [y] | null
DELETE tags, v FROM t WHERE k = 1 AND c = 2
DELETE s FROM t WHERE k = 2
DELETE FROM t WHERE k = 3
SELECT * FROM t
  k int | c int | s text | tags set<text> | v text
  1 | 2 | null | null | null
  1 | 3 | null | null | null
  4 | 1 | null | null | no statics
UPDATE t USING TIMESTAMP 9000000000000000 SET s = 'both', v = 'both' WHERE k = 1 AND c = 9
INSERT INTO t (k, c, s) VALUES (5, 5, 'with a row')
SELECT k, c, s, v FROM t WHERE k IN (1, 5)
  k int | c int | s text | v text
  1 | 2 | both | null
  1 | 3 | both | null
  1 | 9 | both | both
  5 | 5 | with a row | null
SELECT writetime(s), ttl(s) FROM t WHERE k = 1 LIMIT 1
  writetime(s) bigint | ttl(s) int
  9000000000000000 | null
UPDATE t SET s = 'x' WHERE k = 1 AND c = 1
  ! Invalid restriction on clustering column c since the UPDATE statement modifies only static
DELETE s FROM t WHERE k = 1 AND c = 1
  ! Invalid restriction on clustering column c since the DELETE statement modifies only static
UPDATE t SET s = 'x', v = 'y' WHERE k = 1
  ! Missing mandatory PRIMARY KEY part c
INSERT INTO t (k) VALUES (1)
  ! Missing mandatory PRIMARY KEY part c
INSERT INTO t (k, s, v) VALUES (1, 'x', 'y')
  ! Missing mandatory PRIMARY KEY part c

-- Empty clustering values are not the static row.
CREATE TABLE e (k int, a text, b text, s int STATIC, v int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a DESC, b ASC)
INSERT INTO e (k, a, b, s, v) VALUES (1, '', '', 1, 1)
INSERT INTO e (k, a, b, v) VALUES (1, 'x', '', 2)
SELECT * FROM e
  k int | a text | b text | s int | v int
  1 | x | '' | 1 | 2
  1 | '' | '' | 1 | 1
SELECT * FROM e WHERE k = 1 ORDER BY a ASC
  k int | a text | b text | s int | v int
  1 | '' | '' | 1 | 1
  1 | x | '' | 1 | 2
DELETE FROM e WHERE k = 1 AND a = ''
SELECT * FROM e
  k int | a text | b text | s int | v int
  1 | x | '' | 1 | 2
INSERT INTO e (k, a, s) VALUES (1, 'x', 2)
  ! Missing mandatory PRIMARY KEY part b
INSERT INTO e (k, b, s) VALUES (1, 'x', 2)
  ! Missing mandatory PRIMARY KEY part a

-- Where a static column cannot be.
CREATE TABLE bad (k int PRIMARY KEY, s int STATIC)
  ! Static columns are only useful (and thus allowed) if the table has at least one clustering
CREATE TABLE bad (k int, c int, s int STATIC, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
  ! Static columns are not supported in COMPACT STORAGE tables
CREATE TABLE bad (k int, s int STATIC, PRIMARY KEY (k)) WITH COMPACT STORAGE
  ! Static columns are not supported in COMPACT STORAGE tables
CREATE TABLE bad (k int STATIC, c int, PRIMARY KEY (k, c))
  ! Static column k cannot be part of the PRIMARY KEY
CREATE TABLE bad (k int, c int STATIC, PRIMARY KEY (k, c))
  ! Static column c cannot be part of the PRIMARY KEY
CREATE TABLE plain (k int PRIMARY KEY, v int)
ALTER TABLE plain ADD s int STATIC
  ! Static columns are only useful (and thus allowed) if the table has at least one clustering
ALTER TABLE t ADD added list<int> STATIC
UPDATE t SET added = [1, 2] WHERE k = 5
UPDATE t SET added[0] = 7 WHERE k = 5
SELECT * FROM t WHERE k = 5
  k int | c int | added list<int> | s text | tags set<text> | v text
  5 | 5 | [7, 2] | with a row | null | null
ALTER TABLE t DROP s
SELECT * FROM t WHERE k = 5
  k int | c int | added list<int> | tags set<text> | v text
  5 | 5 | [7, 2] | null | null

-- A DELETE that names no row takes only the static columns that it lists.
CREATE TABLE profile (k text, c text, s text STATIC, v text, PRIMARY KEY (k, c))
INSERT INTO profile (k, c, s, v) VALUES ('k', 'c', 's', 'v')
DELETE s, v FROM profile WHERE k = 'k'
SELECT * FROM profile
  k text | c text | s text | v text
  k | c | null | v
