CREATE TABLE t (k int, a int, b int, v text, w text, PRIMARY KEY (k, a, b))

-- An inserted row outlives its columns, and an updated one does not.
INSERT INTO t (k, a, b, v) VALUES (1, 1, 1, 'inserted')
UPDATE t SET v = 'updated' WHERE k = 1 AND a = 1 AND b = 2
UPDATE t SET v = null WHERE k = 1 AND a = 1 AND b = 1
DELETE v FROM t WHERE k = 1 AND a = 1 AND b = 2
SELECT * FROM t
  k int | a int | b int | v text | w text
  1 | 1 | 1 | null | null

-- The greater timestamp wins, then a deletion, then the greater value.
INSERT INTO t (k, a, b, v, w) VALUES (2, 1, 1, 'm', 'm') USING TIMESTAMP 10
UPDATE t USING TIMESTAMP 9 SET v = 'z' WHERE k = 2 AND a = 1 AND b = 1
UPDATE t USING TIMESTAMP 10 SET v = 'a', w = 'z' WHERE k = 2 AND a = 1 AND b = 1
DELETE FROM t USING TIMESTAMP 9 WHERE k = 2
SELECT v, w, writetime(v) FROM t WHERE k = 2
  v text | w text | writetime(v) bigint
  m | z | 10
DELETE w FROM t USING TIMESTAMP 10 WHERE k = 2 AND a = 1 AND b = 1
INSERT INTO t (k, a, b, v) VALUES (2, 2, 1, 'too old') USING TIMESTAMP -5
SELECT a, v, w FROM t WHERE k = 2
  a int | v text | w text
  1 | m | null
INSERT INTO t (k, a, b) VALUES (2, 1, 1) USING TIMESTAMP -9223372036854775808
  ! Out of bound timestamp, must be in [-9223372036854775807, 9223372036854775807]
INSERT INTO t (k, a, b) VALUES (2, 1, 1) USING TTL -1
  ! A TTL must be greater or equal to 0
INSERT INTO t (k, a, b) VALUES (2, 1, 1) USING TTL 630720001
  ! ttl is too large. requested (630720001) maximum (630720000)
UPDATE t USING TTL 0 AND TIMESTAMP 11 SET v = 'kept' WHERE k = 2 AND a = 1 AND b = 1
SELECT v, ttl(v) FROM t WHERE k = 2
  v text | ttl(v) int
  kept | null

-- Several partitions, and prefixes of rows.
UPDATE t SET v = 'many' WHERE k IN (3, 4) AND a = 1 AND b = 1
UPDATE t SET v = 'none' WHERE k IN () AND a = 1 AND b = 1
UPDATE t SET v = 'other' WHERE k = 3 AND a = 2 AND b = 1
DELETE FROM t WHERE k IN (1, 3) AND a = 1
SELECT k, a, v FROM t WHERE k IN (1, 3, 4)
  k int | a int | v text
  3 | 2 | other
  4 | 1 | many

-- Batches.
BEGIN BATCH USING TIMESTAMP 20 INSERT INTO t (k, a, b, v) VALUES (5, 1, 1, 'x'); UPDATE t SET w = 'y' WHERE k = 6 AND a = 1 AND b = 1; APPLY BATCH
BEGIN UNLOGGED BATCH UPDATE t USING TIMESTAMP 21 SET w = 'z' WHERE k = 5 AND a = 1 AND b = 1 DELETE FROM t WHERE k = 7 INSERT INTO t (k, a, b) VALUES (7, 1, 1) APPLY BATCH;
BEGIN BATCH APPLY BATCH
SELECT k, writetime(v), writetime(w) FROM t WHERE k IN (5, 6, 7)
  k int | writetime(v) bigint | writetime(w) bigint
  5 | 20 | 21
  6 | null | 20
BEGIN BATCH INSERT INTO t (k, a, b) VALUES (8, 1, 1); INSERT INTO t (k, a, b) VALUES (8, 1, null); APPLY BATCH
  ! Invalid null value in condition for column b
SELECT * FROM t WHERE k = 8
  (no rows)
BEGIN BATCH USING TTL 5 INSERT INTO t (k, a, b) VALUES (8, 1, 1) APPLY BATCH
  ! Global TTL on the BATCH statement is not supported.
BEGIN BATCH USING TIMESTAMP 5 INSERT INTO t (k, a, b) VALUES (8, 1, 1) USING TIMESTAMP 6 APPLY BATCH
  ! Timestamp must be set either on BATCH or individual statements
BEGIN BATCH SELECT * FROM t APPLY BATCH
  ! line 1:12 mismatched input 'SELECT' expecting

-- Refusals.
INSERT INTO t (k, a) VALUES (1, 1)
  ! Missing mandatory PRIMARY KEY part b
INSERT INTO t (a, b) VALUES (1, 1)
  ! Missing mandatory PRIMARY KEY part k
INSERT INTO t (k, a, b) VALUES (1, 1)
  ! Unmatched column names/values
INSERT INTO t (k, a, b, v, v) VALUES (1, 1, 1, 'x', 'y')
  ! Multiple definitions found for column v
INSERT INTO t (k, a, b, nope) VALUES (1, 1, 1, 1)
  ! Unknown identifier nope
INSERT INTO t (k, a, b) VALUES (null, 1, 1)
  ! Invalid null value in condition for column k
INSERT INTO t (k, a, b) VALUES (blobAsInt(0x), 1, 1)
  ! Key may not be empty
UPDATE t SET a = 1 WHERE k = 1 AND b = 1
  ! PRIMARY KEY part a found in SET part
UPDATE t SET v = 'x', v = 'y' WHERE k = 1 AND a = 1 AND b = 1
  ! Multiple incompatible setting of column v
UPDATE t SET v = v + 'x' WHERE k = 1 AND a = 1 AND b = 1
  ! Invalid operation (v = v + 'x') for non counter column v
UPDATE t SET v = w + 'x' WHERE k = 1 AND a = 1 AND b = 1
  ! Only expressions of the form X = X
UPDATE t SET v = 'x' WHERE k = 1 AND a = 1 AND b = 1 AND w = 'y'
  ! Non PRIMARY KEY w found in where clause
UPDATE t SET v = 'x' WHERE k = 1 AND a = 1 AND b IN (1, 2)
  ! Invalid operator IN for PRIMARY KEY part b
UPDATE t SET v = 'x' WHERE k = 1 AND k = 2 AND a = 1 AND b = 1
  ! Multiple definitions found for PRIMARY KEY part k
UPDATE t SET v = 'x' WHERE token(k) = 1
  ! cannot be used in WHERE clauses for UPDATE and DELETE statements: token(k) = 1
UPDATE t SET v = 'x' WHERE k = 1 AND (a, b) = (1, 1)
  ! Multi-column relations cannot be used in WHERE clauses for UPDATE and DELETE statements:
UPDATE t SET v = 'x' WHERE nope = 1
  ! Unknown key identifier nope
DELETE FROM t WHERE k = 1 AND a > 1
  ! Invalid operator > for PRIMARY KEY part a
DELETE FROM t WHERE k = 1 AND b = 1
  ! Missing PRIMARY KEY part a since b is set
DELETE FROM t WHERE a = 1
  ! Missing mandatory PRIMARY KEY part k
DELETE a FROM t WHERE k = 1
  ! Invalid identifier a for deletion (should not be a PRIMARY KEY part)
DELETE FROM t USING TTL 1 WHERE k = 1
  ! line 1:20 mismatched input 'TTL' expecting
DELETE FROM t
  ! mismatched input '<EOF>' expecting
TRUNCATE TABLE t
SELECT * FROM t
  (no rows)
TRUNCATE nope
  ! unconfigured
