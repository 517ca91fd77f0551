CREATE TABLE up (k int, a int, b int, c int, PRIMARY KEY (k, a, b, c))
CREATE TABLE down (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a DESC, b DESC)
BEGIN BATCH INSERT INTO up (k, a, b, c) VALUES (0, 0, 0, 0) INSERT INTO up (k, a, b, c) VALUES (0, 0, 1, 0) INSERT INTO up (k, a, b, c) VALUES (0, 0, 1, 1) INSERT INTO up (k, a, b, c) VALUES (0, 1, 0, 0) INSERT INTO up (k, a, b, c) VALUES (0, 1, 1, 1) APPLY BATCH
BEGIN BATCH INSERT INTO down (k, a, b) VALUES (0, 0, 0) INSERT INTO down (k, a, b) VALUES (0, 0, 1) INSERT INTO down (k, a, b) VALUES (0, 1, 0) INSERT INTO down (k, a, b) VALUES (0, 2, 2) APPLY BATCH

-- One column.
SELECT a, b, c FROM up WHERE k = 0 AND a > 0
  a int | b int | c int
  1 | 0 | 0
  1 | 1 | 1
SELECT a, b, c FROM up WHERE k = 0 AND a = 0 AND b >= 1 AND b < 2 ORDER BY a DESC
  a int | b int | c int
  0 | 1 | 1
  0 | 1 | 0
SELECT a, b, c FROM up WHERE k = 0 AND a >= 1 AND a < 1
  (no rows)
SELECT a, b, c FROM up WHERE k = 0 AND a > 1 AND a < 0
  (no rows)
SELECT a, b, c FROM up WHERE k = 0 AND a = 0 AND b = 1 AND c IN (1, 0, 1)
  a int | b int | c int
  0 | 1 | 0
  0 | 1 | 1
SELECT a, b, c FROM up WHERE k = 0 AND a = 0 AND b = 1 AND c IN ()
  (no rows)
SELECT a, b FROM down WHERE k = 0 AND a < 2
  a int | b int
  1 | 0
  0 | 1
  0 | 0
SELECT a, b FROM down WHERE k = 0 AND a > 0 AND a <= 2 ORDER BY a ASC
  a int | b int
  1 | 0
  2 | 2
SELECT a, b FROM down WHERE k = 0 AND a = 0 AND b IN (0, 1)
  a int | b int
  0 | 1
  0 | 0
SELECT * FROM up WHERE k = 0 AND a IN (0, 1)
  k int | a int | b int | c int
  0 | 0 | 0 | 0
  0 | 0 | 1 | 0
  0 | 0 | 1 | 1
  0 | 1 | 0 | 0
  0 | 1 | 1 | 1
SELECT * FROM up WHERE k = 0 AND a > 0 AND b = 0
  ! column "b" cannot be restricted (preceding column "a" is restricted by a non-EQ relation)
SELECT * FROM up WHERE k = 0 AND a = 0 AND c = 0
  ! PRIMARY KEY column "c" cannot be restricted as preceding column "b" is not restricted
SELECT * FROM up WHERE k = 0 AND a > 0 AND a >= 1
  ! More than one restriction was found for the start bound on a
SELECT * FROM up WHERE k = 0 AND a < 0 AND a <= 1
  ! More than one restriction was found for the end bound on a
SELECT * FROM up WHERE k = 0 AND a = 0 AND a > 0
  ! a cannot be restricted by more than one relation if it includes an Equal
SELECT * FROM up WHERE k = 0 AND a > 0 AND a = 0
  ! Column "a" cannot be restricted by both an equality and an inequality relation
SELECT * FROM up WHERE k = 0 AND a = 0 AND a IN (0)
  ! a cannot be restricted by more than one relation if it includes an Equal
SELECT * FROM up WHERE k = 0 AND a = null
  ! Invalid null value in condition for column a
SELECT * FROM up WHERE k = 0 AND a CONTAINS 1
  ! CONTAINS relation

-- Several columns at once.
SELECT a, b, c FROM up WHERE k = 0 AND (a, b) > (0, 0)
  a int | b int | c int
  0 | 1 | 0
  0 | 1 | 1
  1 | 0 | 0
  1 | 1 | 1
SELECT a, b, c FROM up WHERE k = 0 AND (a, b, c) >= (0, 1, 1) AND (a, b) < (1, 1)
  a int | b int | c int
  0 | 1 | 1
  1 | 0 | 0
SELECT a, b, c FROM up WHERE k = 0 AND (a, b) > (0, 1) AND a <= 1 ORDER BY a DESC
  a int | b int | c int
  1 | 1 | 1
  1 | 0 | 0
SELECT a, b, c FROM up WHERE k = 0 AND a = 0 AND (b, c) <= (1, 0)
  a int | b int | c int
  0 | 0 | 0
  0 | 1 | 0
SELECT a, b, c FROM up WHERE k = 0 AND (a, b) = (0, 1) AND c > 0
  a int | b int | c int
  0 | 1 | 1
SELECT a, b, c FROM up WHERE k = 0 AND (a, b, c) IN ((1, 1, 1), (0, 1, 0))
  a int | b int | c int
  0 | 1 | 0
  1 | 1 | 1
SELECT a, b, c FROM up WHERE k = 0 AND (a) IN ((1))
  a int | b int | c int
  1 | 0 | 0
  1 | 1 | 1
SELECT a, b, c FROM up WHERE k = 0 AND (a, b) IN ()
  (no rows)
SELECT a, b, c FROM up WHERE (a, b) >= (1, 1) ALLOW FILTERING
  a int | b int | c int
  1 | 1 | 1
SELECT a, b FROM down WHERE k = 0 AND (a, b) > (0, 0)
  a int | b int
  2 | 2
  1 | 0
  0 | 1
SELECT a, b FROM down WHERE k = 0 AND (a, b) <= (1, 0) ORDER BY a ASC
  a int | b int
  0 | 0
  0 | 1
  1 | 0
SELECT * FROM up WHERE k = 0 AND (k, a) > (0, 0)
  ! Multi-column relations can only be applied to clustering columns but was applied to: k
SELECT * FROM up WHERE k = 0 AND (a, c) > (0, 0)
  ! Clustering columns must appear in the PRIMARY KEY order in multi-column relations: (a, c)
SELECT * FROM up WHERE k = 0 AND (a, a) > (0, 0)
  ! Column "a" appeared twice in a relation: (a, a) > (0, 0)
SELECT * FROM up WHERE k = 0 AND (b, c) > (0, 0)
  ! PRIMARY KEY column "b" cannot be restricted as preceding column "a" is not restricted
SELECT * FROM up WHERE k = 0 AND (a, b) > (0, 0, 0)
  ! Expected 2 elements in value tuple, but got 3: (0, 0, 0)
SELECT * FROM up WHERE k = 0 AND (a, b) > (0, null)
  ! Invalid null value in condition for column b
SELECT * FROM up WHERE k = 0 AND (a, b) != (0, 0)
  ! Unsupported "!=" relation: (a, b) != (0, 0)
SELECT * FROM up WHERE k = 0 AND (a, b) > (0, 0) AND b < 1
  ! Column "b" cannot be restricted by two inequalities not starting with the same column
SELECT * FROM up WHERE k = 0 AND (a, b) > (0, 0) AND c = 1
  ! Clustering column "c" cannot be restricted (preceding column "a" is restricted by a non-EQ
SELECT * FROM up WHERE k = 0 AND (a, b) IN ((0, 1)) AND c = 1
  k int | a int | b int | c int
  0 | 0 | 1 | 1
SELECT * FROM up WHERE k = 0 AND a = 0 AND (a, b) = (0, 1)
  ! a cannot be restricted by more than one relation if it includes an Equal
SELECT * FROM up WHERE k = 0 AND a = 0 AND (a, b) > (0, 1)
  ! a cannot be restricted by more than one relation if it includes an Equal
