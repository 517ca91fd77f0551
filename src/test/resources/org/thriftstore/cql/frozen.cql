CREATE TABLE t (k int PRIMARY KEY, l frozen<list<int>>, s frozen<set<text>>, m frozen<map<int, set<int>>>, nested map<text, frozen<list<int>>>, scores map<text, int>)
CREATE INDEX ON t (entries(scores))
INSERT INTO t (k, l, s, m, nested, scores) VALUES (1, [2, 1, 2], {'b', 'a'}, {2: {4, 3}, 1: {}}, {'x': [1]}, {'a': 1, 'b': 2})

-- An empty frozen collection is not null.
INSERT INTO t (k, l, s, m, scores) VALUES (2, [], {}, {}, {'a': 1, 'b': 3})
UPDATE t SET nested = nested + {'y': [5, 6]} WHERE k = 1
SELECT * FROM t
  k int | l frozen<list<int>> | m frozen<map<int, frozen<set<int>>>> | nested map<text, frozen<list<int>>> | s frozen<set<text>> | scores map<text, int>
  1 | [2, 1, 2] | [1, [], 2, [3, 4]] | [x, [1], y, [5, 6]] | [a, b] | [a, 1, b, 2]
  2 | [] | [] | null | [] | [a, 1, b, 3]
UPDATE t SET l = [0] WHERE k = 2 IF s = null
  [applied] boolean | s frozen<set<text>>
  false | []
UPDATE t SET l = [0] WHERE k = 2 IF s = {} AND l < [1]
  [applied] boolean
  true

SELECT k FROM t WHERE scores['a'] = 1
  k int
  1
  2
SELECT k FROM t WHERE scores['b'] = 1
  (no rows)
SELECT k FROM t WHERE scores['a'] = 1 AND scores['b'] = 3 ALLOW FILTERING
  k int
  2
SELECT k FROM t WHERE scores['a'] = 1 AND l CONTAINS 2 ALLOW FILTERING
  k int
  1
SELECT k FROM t WHERE scores['a'] = 1 AND m CONTAINS KEY 1 ALLOW FILTERING
  k int
  1
UPDATE t SET scores['a'] = 4 WHERE k = 1
SELECT k FROM t WHERE scores['a'] = 1
  k int
  2

SELECT k FROM t WHERE scores['a'] = 1 AND scores['b'] = 3
  ! Cannot execute this query as it might involve data filtering and thus may have unpredictable
SELECT k FROM t WHERE scores CONTAINS 1
  ! Predicates on non-primary-key columns (scores) are not yet supported for non secondary index
SELECT k FROM t WHERE scores['a'] > 1
  ! Only EQ relations are supported on map entries
SELECT k FROM t WHERE scores['a'] = null
  ! Unsupported null value for map-entry equality
SELECT k FROM t WHERE m[1] = {}
  ! Map-entry equality predicates on frozen map column m are not supported
SELECT k FROM t WHERE k[1] = 1
  ! Column k cannot be used as a map
UPDATE t SET s = s + {'c'} WHERE k = 1
  ! Invalid operation (s = s + {'c'}) for frozen collection column s
UPDATE t SET s = s - {'a'} WHERE k = 1
  ! Invalid operation (s = s - {'a'}) for frozen collection column s
UPDATE t SET l = [1] + l WHERE k = 1
  ! l) for frozen list column l
UPDATE t SET l[0] = 1 WHERE k = 1
  ! Invalid operation (l[0] = 1) for frozen collection column l
DELETE m[1] FROM t WHERE k = 1
  ! Invalid deletion operation for frozen collection column m
CREATE INDEX ON t (l)
  ! Cannot create index on values of frozen<map> column l
CREATE INDEX ON t (full(nested))
  ! full() indexes can only be created on frozen collections
CREATE INDEX ON t (entries(k))
  ! Cannot create index on entries of column
CREATE INDEX ON t (keys(scores))
  ! Cannot create index on keys(scores): an index on entries(scores) already exists and indexing a
ALTER TABLE t ALTER l TYPE list<int>
  ! Cannot change l from type frozen<list<int>> to type list<int>: types are incompatible.
ALTER TABLE t ALTER l TYPE frozen<list<varint>>
ALTER TABLE t ALTER s TYPE frozen<set<int>>
  ! Cannot change s from type frozen<set<text>> to type frozen<set<int>>: types are incompatible.
CREATE TABLE bad (k int PRIMARY KEY, v map<set<int>, int>)
  ! Non-frozen collections are not allowed inside collections: map<set<int>, int>
CREATE TABLE bad (k int PRIMARY KEY, v frozen<text>)
  ! frozen<> is only allowed on collections, tuples, and user-defined types (got text)
CREATE TABLE bad (k int PRIMARY KEY, v frozen<list<counter>>)
  ! Counters are not allowed inside collections:
