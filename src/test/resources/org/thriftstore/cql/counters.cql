CREATE TABLE t (k text, c int, total counter STATIC, m counter, n counter, PRIMARY KEY (k, c))
UPDATE t SET n = n + 5, total = total + 5 WHERE k = 'a' AND c = 1
UPDATE t SET n = n - 2, m = m -1 WHERE k = 'a' AND c = 1
UPDATE t SET n = n + -1, n = n + 10 WHERE k IN ('a', 'b') AND c = 2
UPDATE t SET total = total + 0 WHERE k = 'c'
BEGIN COUNTER BATCH UPDATE t SET n = n + 1 WHERE k = 'a' AND c = 1; UPDATE t SET n = n + 1 WHERE k = 'a' AND c = 1 APPLY BATCH
BEGIN UNLOGGED BATCH UPDATE t SET m = m + 1 WHERE k = 'b' AND c = 2 APPLY BATCH
SELECT * FROM t
  k text | c int | total counter | m counter | n counter
  a | 1 | 5 | -1 | 5
  a | 2 | 5 | null | 9
  c | null | 0 | null | null
  b | 2 | null | 1 | 9
DELETE m FROM t WHERE k = 'a' AND c = 1
DELETE FROM t WHERE k = 'a' AND c = 2
DELETE FROM t WHERE k = 'b'
SELECT * FROM t
  k text | c int | total counter | m counter | n counter
  a | 1 | 5 | null | 5
  c | null | 0 | null | null
CREATE TABLE dense (k text, c int, n counter, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
UPDATE dense SET n = n + 3 WHERE k = 'a' AND c = 1
SELECT * FROM dense
  k text | c int | n counter
  a | 1 | 3

-- Refusals.
INSERT INTO t (k, c, n) VALUES ('a', 1, 1)
  ! INSERT statements are not allowed on counter tables, use UPDATE instead
UPDATE t SET n = 1 WHERE k = 'a' AND c = 1
  ! set the value of counter column n (counters can only be incremented/decremented, not set)
UPDATE t SET n = n + null WHERE k = 'a' AND c = 1
  ! Invalid null value for counter increment/decrement
UPDATE t SET n = n + 1.5 WHERE k = 'a' AND c = 1
  ! Invalid FLOAT constant (1.5) for "n" of type counter
UPDATE t SET n = 1 + n WHERE k = 'a' AND c = 1
  ! Invalid operation (n = 1
UPDATE t SET n = n - -9223372036854775808 WHERE k = 'a' AND c = 1
  ! The negation of -9223372036854775808 overflows supported counter precision (signed 8 bytes
UPDATE t USING TTL 5 SET n = n + 1 WHERE k = 'a' AND c = 1
  ! Cannot provide custom TTL for counter updates
UPDATE t USING TIMESTAMP 5 SET n = n + 1 WHERE k = 'a' AND c = 1
  ! Cannot provide custom timestamp for counter updates
UPDATE t SET n = n + 1 WHERE k = 'a' AND c = 1 IF n = 1
  ! Conditional updates are not supported on counter tables
CREATE TABLE plain (k int PRIMARY KEY)
BEGIN BATCH UPDATE t SET n = n + 1 WHERE k = 'a' AND c = 1 APPLY BATCH
  ! Cannot include a counter statement in a logged batch
BEGIN COUNTER BATCH INSERT INTO plain (k) VALUES (1) APPLY BATCH
  ! Cannot include non-counter statement in a counter batch
BEGIN UNLOGGED BATCH INSERT INTO plain (k) VALUES (1) UPDATE t SET n = n + 1 WHERE k = 'a' AND c = 1 APPLY BATCH
  ! Counter and non-counter mutations cannot exist in the same batch
BEGIN COUNTER BATCH USING TIMESTAMP 1 UPDATE t SET n = n + 1 WHERE k = 'a' AND c = 1 APPLY BATCH
  ! Cannot provide custom timestamp for counter BATCH
CREATE TABLE bad (k counter PRIMARY KEY, n counter)
  ! counter type is not supported for PRIMARY KEY part k
CREATE TABLE bad (k int PRIMARY KEY, a counter, b int)
  ! Cannot add a non counter column (b) in a counter column family
CREATE TABLE bad (k int PRIMARY KEY, a int, b counter)
  ! Cannot add a counter column (b) in a non counter column family
CREATE TABLE bad (k int PRIMARY KEY, n counter) WITH default_time_to_live = 5
  ! Cannot set default_time_to_live on a table with counters
ALTER TABLE plain ADD n counter
  ! Cannot add a counter column (n) in a non counter column family
ALTER TABLE t ADD v int
  ! Cannot add a non counter column (v) in a counter column family
CREATE INDEX ON t (n)
  ! Secondary indexes are not supported on counter tables
ALTER TABLE t DROP n
SELECT * FROM t WHERE k = 'a'
  k text | c int | total counter | m counter
  a | null | 5 | null
ALTER TABLE t ADD n counter
  ! Cannot re-add previously dropped counter column n
