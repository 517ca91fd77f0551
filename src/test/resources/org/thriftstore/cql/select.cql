CREATE TABLE t (a int, b text, c int, d int, v text, PRIMARY KEY ((a, b), c, d))
INSERT INTO t (a, b, c, d, v) VALUES (1, 'x', 1, 1, 'p') USING TIMESTAMP 1
INSERT INTO t (a, b, c, d, v) VALUES (1, 'x', 2, 1, 'q') USING TIMESTAMP 2
INSERT INTO t (a, b, c, d, v) VALUES (1, 'y', 1, 2, 'r') USING TIMESTAMP 3
INSERT INTO t (a, b, c, d, v) VALUES (1, 'y', 2, 0, 's') USING TIMESTAMP 4
INSERT INTO t (a, b, c, d) VALUES (2, '', 3, 3)

-- Columns, aliases and functions.
SELECT v AS "Value", V, "v", a AS other FROM t WHERE a = 1 AND b = 'x'
  Value text | v text | v text | other int
  p | p | p | 1
  q | q | q | 1
SELECT WRITETIME(v), TTL(v), writetime(v) AS w FROM t
  writetime(v) bigint | ttl(v) int | w bigint
  3 | null | 3
  4 | null | 4
  1 | null | 1
  2 | null | 2
  null | null | null
SELECT intAsBlob(a), blobAsInt(intAsBlob(c)), bigintAsBlob(writetime(v)) FROM t LIMIT 1
  intasblob(a) blob | blobasint(intasblob(c)) int | bigintasblob(writetime(v)) blob
  00000001 | 1 | 0000000000000003
SELECT token(a, b), a, b FROM t
  token(a, b) varint | a int | b text
  17880663477441317807980689206824909156 | 1 | y
  17880663477441317807980689206824909156 | 1 | y
  25421931784973478809877851659878436220 | 1 | x
  25421931784973478809877851659878436220 | 1 | x
  37428182187814996235028670349427846441 | 2 | ''
SELECT textAsBlob(a) FROM t
  ! Type error: a cannot be passed as argument 0 of function system.textasblob of type text
SELECT writetime(a) FROM t
  ! Cannot use selection function writeTime on PRIMARY KEY part a
SELECT ttl(c) FROM t
  ! Cannot use selection function ttl on PRIMARY KEY part c
SELECT nope FROM t
  ! Undefined name nope in selection clause
SELECT nope(a) FROM t
  ! Unknown function 'nope'
SELECT ttl(nope) FROM t
  ! Undefined name nope in selection clause

-- COUNT and LIMIT.
SELECT COUNT(*) FROM t
  count bigint
  5
SELECT count(1) AS n FROM t WHERE a = 1 AND b = 'x'
  n bigint
  2
SELECT count(*) FROM t LIMIT 3
  count bigint
  5
SELECT count(*) FROM t WHERE a = 9 AND b = 'x'
  count bigint
  0
SELECT count(2) FROM t
  ! Only COUNT(1) is supported, got COUNT(2)
SELECT count(v) FROM t
  count(v) bigint
  4
SELECT * FROM t LIMIT 0
  ! LIMIT must be strictly positive
SELECT * FROM t LIMIT -1
  ! LIMIT must be strictly positive
SELECT * FROM t LIMIT 3000000000
  ! '3000000000'

-- Partitions come in the order of their keys after IN, and in the ring's order otherwise.
SELECT b, c FROM t WHERE a = 1 AND b IN ('y', 'x', 'y', 'z')
  b text | c int
  x | 1
  x | 2
  y | 1
  y | 2
SELECT b, c FROM t WHERE a = 1 AND b IN ('y', 'x') LIMIT 3
  b text | c int
  x | 1
  x | 2
  y | 1
SELECT * FROM t WHERE a = 1 AND b IN ()
  (no rows)
SELECT a, b, c FROM t WHERE token(a, b) > token(1, 'x')
  a int | b text | c int
  2 | '' | 3
SELECT a, b, c FROM t WHERE token(a, b) <= token(1, 'x')
  a int | b text | c int
  1 | y | 1
  1 | y | 2
  1 | x | 1
  1 | x | 2
SELECT a, b, c FROM t WHERE token(a, b) = token(1, 'y')
  a int | b text | c int
  1 | y | 1
  1 | y | 2
SELECT a, b, c FROM t WHERE token(a, b) >= token(1, 'y') AND token(a, b) < token(1, 'y')
  (no rows)
SELECT count(*) FROM t WHERE token(a, b) > -1 AND token(a, b) <= -1
  count bigint
  5
SELECT count(*) FROM t WHERE token(a, b) > 100 AND token(a, b) < 5
  count bigint
  0
SELECT count(*) FROM t WHERE token(a, b) >= 0 AND token(a, b) <= 170141183460469231731687303715884105728
  count bigint
  5
SELECT a, b FROM t WHERE token(a, b) > 0 AND c = 2 ALLOW FILTERING
  a int | b text
  1 | y
  1 | x
SELECT * FROM t WHERE token(a, b) > 0 AND c = 2
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT * FROM t WHERE token(a) > 0
  ! The token() function must be applied to all partition key components or none of them
SELECT * FROM t WHERE token(b, a) > 0
  ! The token function arguments must be in the partition key order:
SELECT * FROM t WHERE token(c) > 0
  ! The token() function must be applied to all partition key components or none of them
SELECT * FROM t WHERE token(a, b) > 'x'
  ! Invalid STRING constant (x) for "partition key token" of type varint
SELECT * FROM t WHERE token(a, b) > null
  ! Invalid null token value
SELECT * FROM t WHERE token(a, b) > 0 AND token(a, b) > 1
  ! More than one restriction was found for the start bound on a
SELECT * FROM t WHERE token(a, b) > 0 AND a = 1 AND b = 'x'
  a int | b text | c int | d int | v text
  1 | x | 1 | 1 | p
  1 | x | 2 | 1 | q
SELECT * FROM t WHERE a IN (1, 2) AND b = 'x'
  a int | b text | c int | d int | v text
  1 | x | 1 | 1 | p
  1 | x | 2 | 1 | q
SELECT * FROM t WHERE a = 1
  ! Partition key parts: b must be restricted as other parts are
SELECT * FROM t WHERE b = 'x'
  ! Partition key parts: a must be restricted as other parts are
SELECT * FROM t WHERE a = 1 AND b > 'x'
  ! and IN relation are supported on the partition key (unless you use the token() function)
SELECT * FROM t WHERE a = 1 AND a = 2 AND b = 'x'
  ! a cannot be restricted by more than one relation if it includes an Equal
SELECT * FROM t WHERE a = null AND b = 'x'
  ! Invalid null value in condition for column a
SELECT * FROM t WHERE a != 1 AND b = 'x'
  ! Unsupported "!=" relation: a != 1
SELECT * FROM t WHERE nope = 1
  ! Undefined name nope in where clause ('nope = 1')
SELECT a AS other FROM t WHERE other = 1
  ! Aliases aren't allowed in the where clause ('other = 1')
SELECT v FROM t WHERE (a = 1) AND ((b = 'x')) AND c = 1
  v text
  p

-- ORDER BY.
SELECT c, d FROM t WHERE a = 1 AND b = 'y' ORDER BY c DESC, d DESC
  c int | d int
  2 | 0
  1 | 2
SELECT b, c, d FROM t WHERE a = 1 AND b IN ('y', 'x') ORDER BY c
  b text | c int | d int
  x | 1 | 1
  y | 1 | 2
  x | 2 | 1
  y | 2 | 0
SELECT b, c, d FROM t WHERE a = 1 AND b IN ('y', 'x') ORDER BY c DESC
  b text | c int | d int
  y | 2 | 0
  x | 2 | 1
  y | 1 | 2
  x | 1 | 1
SELECT v FROM t WHERE a = 1 AND b IN ('y', 'x') ORDER BY c DESC, d DESC LIMIT 3
  v text
  q
  s
  r
SELECT * FROM t ORDER BY c
  ! ORDER BY is only supported when the partition key is restricted by an EQ or an IN.
SELECT * FROM t WHERE a = 1 AND b = 'y' ORDER BY d
  ! Order by currently only support the ordering of columns following their declared order in
SELECT * FROM t WHERE a = 1 AND b = 'y' ORDER BY c ASC, d DESC
  ! Unsupported order by relation
SELECT * FROM t WHERE a = 1 AND b = 'y' ORDER BY v
  ! Order by is currently only supported on the clustered columns of the PRIMARY KEY, got v
SELECT * FROM t WHERE a = 1 AND b = 'y' ORDER BY nope
  ! Order by on unknown column nope
SELECT c AS other FROM t WHERE a = 1 AND b = 'y' ORDER BY other
  ! Aliases are not allowed in order by clause ('other')

-- ALLOW FILTERING covers clustering columns, but no column without an index.
SELECT * FROM t WHERE c = 1
  ! this query as it might involve data filtering and thus may have unpredictable performance.
SELECT b, c, d FROM t WHERE c = 2 AND d < 1 ALLOW FILTERING
  b text | c int | d int
  y | 2 | 0
SELECT b, c, d FROM t WHERE c > 1 LIMIT 2 ALLOW FILTERING
  b text | c int | d int
  y | 2 | 0
  x | 2 | 1
SELECT * FROM t WHERE d = 1 ALLOW FILTERING
  ! PRIMARY KEY column "d" cannot be restricted as preceding column "c" is not restricted
SELECT * FROM t WHERE v = 'p' ALLOW FILTERING
  ! Predicates on non-primary-key columns (v) are not yet supported for non secondary index queries
SELECT * FROM t WHERE a = 1 AND b = 'x' AND v = 'p'
  ! Predicates on non-primary-key columns (v) are not yet supported for non secondary index queries
SELECT * FROM t WHERE v IN ('p', 'q')
  ! IN predicates on non-primary-key columns (v) is not yet supported

-- Names, comments and endings.
CREATE TABLE "Mixed" ("Key" int PRIMARY KEY, "a ""b""" int, key int, count int, ttl int, text text, "select" int)
INSERT INTO "Mixed" ("Key", "a ""b""", KEY, count, ttl, text, "select") VALUES (1, 2, 3, 4, 5, 'it''s; -- /* no */', 7);;
sElEcT /* all; of it */ * FrOm script_select . "Mixed" ;
  Key int | a "b" int | count int | key int | select int | text text | ttl int
  1 | 2 | 4 | 3 | 7 | it's; -- /* no */ | 5
SELECT count, ttl, ttl(ttl) FROM "Mixed"
  count int | ttl int | ttl(ttl) int
  4 | 5 | null
SELECT * FROM Mixed
  ! unconfigured
SELECT * FROM nowhere.t
  ! Keyspace nowhere does not exist
SELECT select FROM "Mixed"
  ! line 1:7 no viable alternative at input 'select'
SELECT * FROM t; SELECT * FROM t
  ! line 1:17
SELECT * FROM t WHERE a = ? AND b = 'x'
  ! Invalid amount of bind variables
SELECT * FROM t WHERE a = 1 OR b = 'x'
  ! line 1:28
SELECT * FROM t WHERE b = 'x
  ! line
USE nowhere
  ! Keyspace 'nowhere' does not exist

-- A column may be ordered twice, and the key word TOKEN has one spelling.
CREATE TABLE twice (k int, c int, PRIMARY KEY (k, c))
BEGIN BATCH INSERT INTO twice (k, c) VALUES (1, 1) INSERT INTO twice (k, c) VALUES (1, 2) APPLY BATCH
SELECT c, varintAsBlob(TOKEN(k)) FROM twice WHERE k = 1 ORDER BY c ASC, c DESC LIMIT 1
  c int | varintasblob(token(k)) blob
  2 | 0ebafcf9ae89db5a815044071266a67b
