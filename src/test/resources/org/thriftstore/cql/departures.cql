CREATE TABLE t (k int, a int, b int, s int STATIC, v int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a ASC, b DESC)

-- What is missing is refused by name.
CREATE OR REPLACE FUNCTION f (x int) RETURNS int LANGUAGE java AS $$ return x; $$
  ! functions and aggregates are not supported
DROP AGGREGATE total
  ! functions and aggregates are not supported
SELECT median(v) FROM t
  ! Unknown function 'median'. User-defined functions and aggregates are not supported
CREATE MATERIALIZED VIEW mv AS SELECT * FROM t
  ! Materialized views are not supported
CREATE TRIGGER audit ON t USING 'Audit'
  ! Triggers are not supported
CREATE CUSTOM INDEX ON t (v) USING 'Lucene'
  ! Custom indexes are not supported
CREATE ROLE admin
  ! Roles, users and grants are not supported
CREATE USER ann WITH PASSWORD 'secret'
  ! Roles, users and grants are not supported
GRANT ALL ON t TO ann
  ! Roles, users and grants are not supported
LIST USERS
  ! Roles, users and grants are not supported
SELECT * FROM t USING CONSISTENCY QUORUM
  ! CQL2
UPDATE t USING CONSISTENCY QUORUM SET v = 1 WHERE k = 1
  ! CQL2
SELECT FIRST 10 * FROM t
  ! CQL2
INSERT INTO system.local (key) VALUES ('x')
  ! system keyspace is not user-modifiable
DROP KEYSPACE IF EXISTS system
  ! system keyspace is not user-modifiable

-- Columns of mixed order are compared by value, as in Cassandra 2.2.
BEGIN BATCH INSERT INTO t (k, a, b) VALUES (1, 1, 1) INSERT INTO t (k, a, b) VALUES (1, 1, 2) INSERT INTO t (k, a, b) VALUES (1, 2, 1) INSERT INTO t (k, a, b) VALUES (1, 2, 2) APPLY BATCH
SELECT a, b FROM t WHERE k = 1 AND (a, b) > (1, 1) AND (a, b) <= (2, 1)
  a int | b int
  1 | 2
  2 | 1

-- DISTINCT heeds its WHERE clause.
CREATE TABLE plain (k int, c int, v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
BEGIN BATCH INSERT INTO plain (k, c, v) VALUES (1, 1, 1) INSERT INTO plain (k, c, v) VALUES (1, 2, 1) INSERT INTO plain (k, c, v) VALUES (2, 0, 1) APPLY BATCH
SELECT DISTINCT k FROM plain WHERE c > 0 ALLOW FILTERING
  k int
  1

-- Statements that Cassandra refuses for its storage's sake, or fails on.
SELECT c FROM plain WHERE c > 1 LIMIT 1 ALLOW FILTERING -- a comment may end the statement
  c int
  2
DELETE v FROM t WHERE k = 1 AND a = 1
  ! Primary key column 'b' must be specified in order to delete column 'v'
INSERT INTO plain (k, c, v) VALUES (1, blobAsInt(0x), 1)
  ! Invalid empty value for clustering column
CREATE TABLE tags (k int PRIMARY KEY, s set<int>)
ALTER TABLE tags ALTER s TYPE blob
  ! types are incompatible

-- One column may be a whole composite.
CREATE TABLE whole (k 'CompositeType(UTF8Type, Int32Type)', c 'CompositeType(Int32Type, UTF8Type)', v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
INSERT INTO whole (k, c, v) VALUES ('a:1', '2:b', 3)
SELECT v FROM whole WHERE k = 'a:1' AND c > '1:z'
  v int
  3

-- Where Cassandra gives a wrong answer.
CREATE TABLE lists (k int, c int, s list<int> STATIC, l list<int>, v int, PRIMARY KEY (k, c))
INSERT INTO lists (k, s) VALUES (1, [1])
SELECT writetime(v) FROM lists
  writetime(v) bigint
  null
INSERT INTO lists (k, c, l) VALUES (1, 1, [1])
UPDATE lists SET s[0] = 2, l[0] = 3 WHERE k = 1 AND c = 1
SELECT s, l FROM lists
  s list<int> | l list<int>
  [2] | [3]
BEGIN BATCH UPDATE lists SET v = 1 WHERE k = 1 AND c = 1 IF v = 9 DELETE FROM lists WHERE k = 1 AND c = 1 IF EXISTS APPLY BATCH
  [applied] boolean | k int | c int | s list<int> | l list<int> | v int
  false | 1 | 1 | null | [3] | null

-- What Cassandra 2.1 took, and 2.2 no longer does.
CREATE TABLE logs (a int, b int, c int, v text, PRIMARY KEY ((a, b), c))
CREATE INDEX ON logs (v)
INSERT INTO logs (a, b, c, v) VALUES (1, 2, 3, 'x')
SELECT a FROM logs WHERE v IN ('x')
  a int
  1
SELECT a FROM logs WHERE v = 'x' AND c = 3
  a int
  1

-- Cassandra 2.2 fails on these, or answers wrongly.
SELECT token(a) FROM logs
  ! 2 required but 1 provided
SELECT * FROM logs WHERE a = 1 AND b = 2 AND c > null
  ! Invalid null value in condition for column c
CREATE TABLE sums (k int PRIMARY KEY, b tinyint, d decimal, t text, l frozen<list<int>>)
INSERT INTO sums JSON '{"k": 1, "b": 100, "d": 0.10000000000000000001, "t": "\u001f", "l": [4, 5]}'
BEGIN BATCH INSERT INTO sums (k, b, d) VALUES (2, 120, 0) INSERT INTO sums (k, d) VALUES (3, 0) APPLY BATCH
SELECT avg(b), avg(d) FROM sums
  avg(b) tinyint | avg(d) decimal
  110 | 0.03333333333333333333666666666666667
SELECT JSON d, t FROM sums WHERE k = 1
  [json] text
  {"d": 0.10000000000000000001, "t": "\u001F"}
UPDATE sums SET b = 0 WHERE k = 1 IF l[1] = 5
  [applied] boolean
  true
INSERT INTO sums JSON '{"k": 4} {"k": 5}'
  ! malformed at line 1 column 11
UPDATE sums SET b = fromJson('"many"') WHERE k = 1
  ! 'many' is not a value of ByteType
CREATE TABLE tally (k int PRIMARY KEY, n counter)
UPDATE tally SET n = n - 1 WHERE k = 1
UPDATE tally SET n = n + 1 WHERE k = 2
SELECT min(n), max(n) FROM tally
  min(n) counter | max(n) counter
  -1 | 1
