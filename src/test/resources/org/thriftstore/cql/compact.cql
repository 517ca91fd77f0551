-- One cell for each row.
CREATE TABLE wide (k int, c text, v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
INSERT INTO wide (k, c, v) VALUES (1, 'a', 1)
INSERT INTO wide (k, c, v) VALUES (1, 'b', 2)
UPDATE wide SET v = 3 WHERE k IN (1, 2) AND c = 'c'
SELECT * FROM wide WHERE k = 1 AND c > 'a' LIMIT 1
  k int | c text | v int
  1 | b | 2
SELECT * FROM wide WHERE k = 1 AND c >= 'a' AND c < 'c' ORDER BY c DESC
  k int | c text | v int
  1 | b | 2
  1 | a | 1
SELECT * FROM wide WHERE k = 1 AND c IN ('c', '', 'a')
  k int | c text | v int
  1 | a | 1
  1 | c | 3
SELECT count(*) FROM wide WHERE k = 1 AND c > ''
  count bigint
  3
SELECT * FROM wide WHERE k = 1 AND c < ''
  (no rows)
SELECT * FROM wide WHERE k = 1 AND c = ''
  (no rows)
SELECT * FROM wide WHERE c = 'c' ALLOW FILTERING
  k int | c text | v int
  1 | c | 3
  2 | c | 3
SELECT DISTINCT k FROM wide
  k int
  1
  2
INSERT INTO wide (k, c, v) VALUES (1, 'a', 9) IF NOT EXISTS
  [applied] boolean | k int | c text | v int
  false | 1 | a | 1
UPDATE wide SET v = 9 WHERE k = 1 AND c = 'b' IF v = 2
  [applied] boolean
  true
INSERT INTO wide (k, c, v) VALUES (1, 'a', null)
DELETE v FROM wide WHERE k = 1 AND c = 'c'
DELETE FROM wide WHERE k = 2 AND c = 'c'
SELECT * FROM wide
  k int | c text | v int
  1 | b | 9
INSERT INTO wide (k, c) VALUES (1, 'x')
  ! Column v is mandatory for this COMPACT STORAGE table
INSERT INTO wide (k, v) VALUES (1, 1)
  ! Missing PRIMARY KEY part c
SELECT * FROM wide WHERE v = 1
  ! Predicates on non-primary-key columns (v) are not yet supported for non secondary index queries
ALTER TABLE wide ADD w int
  ! Cannot add new column to a COMPACT STORAGE table
ALTER TABLE wide DROP v
  ! Cannot drop columns from a non-CQL3 table
ALTER TABLE wide ALTER c TYPE blob
  ! Cannot alter clustering column c in a non-CQL3 table
CREATE INDEX ON wide (v)
  ! Secondary indexes are not supported on COMPACT STORAGE tables that have clustering columns
CREATE INDEX ON wide (c)
  ! Secondary indexes are not supported on PRIMARY KEY columns in COMPACT STORAGE tables
ALTER TABLE wide RENAME c TO name AND v TO amount
ALTER TABLE wide ALTER amount TYPE varint
SELECT * FROM wide
  k int | name text | amount varint
  1 | b | 9

-- A composite name may stop short.
CREATE TABLE pairs (k int, a int, b int, v text, PRIMARY KEY (k, a, b)) WITH COMPACT STORAGE AND CLUSTERING ORDER BY (a DESC)
INSERT INTO pairs (k, a, b, v) VALUES (1, 1, 1, 'full')
INSERT INTO pairs (k, a, v) VALUES (1, 1, 'short')
INSERT INTO pairs (k, a, b, v) VALUES (1, 2, 1, 'next')
SELECT * FROM pairs
  k int | a int | b int | v text
  1 | 2 | 1 | next
  1 | 1 | null | short
  1 | 1 | 1 | full
SELECT * FROM pairs WHERE k = 1 AND a = 1 AND b < 5
  k int | a int | b int | v text
  1 | 1 | null | short
  1 | 1 | 1 | full
SELECT * FROM pairs WHERE k = 1 AND a < 2
  k int | a int | b int | v text
  1 | 1 | null | short
  1 | 1 | 1 | full
SELECT * FROM pairs WHERE k = 1 AND a = 1 AND b = 1
  k int | a int | b int | v text
  1 | 1 | 1 | full
INSERT INTO pairs (k, b, v) VALUES (1, 1, 'gap')
  ! Missing PRIMARY KEY part a since b is set
DELETE FROM pairs WHERE k = 1 AND a = 1
SELECT * FROM pairs
  k int | a int | b int | v text
  1 | 2 | 1 | next

-- All primary key.
CREATE TABLE names (k int, c int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
INSERT INTO names (k, c) VALUES (1, 2)
SELECT * FROM names
  k int | c int
  1 | 2

-- One row for each partition, with no row marker.
CREATE TABLE flat (k int PRIMARY KEY, b int, a text) WITH COMPACT STORAGE
INSERT INTO flat (k, a) VALUES (1, 'x')
INSERT INTO flat (k) VALUES (2)
INSERT INTO flat (k, a, b) VALUES (3, 'y', 3) IF NOT EXISTS
  [applied] boolean
  true
INSERT INTO flat (k, a, b) VALUES (3, 'z', 4) IF NOT EXISTS
  [applied] boolean | k int | a text | b int
  false | 3 | y | 3
ALTER TABLE flat ADD c int
SELECT * FROM flat
  k int | a text | b int | c int
  1 | x | null | null
  3 | y | 3 | null
SELECT k, b FROM flat WHERE k = 1
  k int | b int
  1 | null
DELETE a FROM flat WHERE k = 1
SELECT DISTINCT k FROM flat
  k int
  3
ALTER TABLE flat ADD l list<int>
  ! Cannot use non-frozen collections with a non-composite PRIMARY KEY
ALTER TABLE flat ADD s int STATIC
  ! Static columns are not allowed in COMPACT STORAGE tables
ALTER TABLE flat DROP a
  ! Cannot drop columns from a non-CQL3 table
CREATE TABLE bad (k int PRIMARY KEY) WITH COMPACT STORAGE
  ! No definition found that is not part of the PRIMARY KEY
CREATE TABLE bad (k int, c int, v int, w int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE
  ! COMPACT STORAGE with composite PRIMARY KEY allows no more than one column not part of the
