CREATE TABLE t (k int, c int, s set<int>, l list<text>, m map<text, int>, v int, PRIMARY KEY (k, c))
INSERT INTO t (k, c, s, l, m) VALUES (1, 1, {3, -1, 3}, ['b', 'a', 'b'], {'y': 2, 'x': 1})
INSERT INTO t (k, c, s, l, m) VALUES (1, 2, {}, [], {})
SELECT * FROM t
  k int | c int | l list<text> | m map<text, int> | s set<int> | v int
  1 | 1 | [b, a, b] | [x, 1, y, 2] | [-1, 3] | null
  1 | 2 | null | null | null | null
SELECT c, s, l, m FROM t WHERE k = 1 ORDER BY c DESC
  c int | s set<int> | l list<text> | m map<text, int>
  2 | null | null | null
  1 | [-1, 3] | [b, a, b] | [x, 1, y, 2]

-- Sets.
UPDATE t SET s = s + {2, 9}, s = s - {3, 4} WHERE k = 1 AND c = 1
DELETE s[9] FROM t WHERE k = 1 AND c = 1
UPDATE t SET s = s + null WHERE k = 1 AND c = 1
SELECT s FROM t WHERE k = 1 AND c = 1
  s set<int>
  [-1, 2]
UPDATE t SET s[1] = 1 WHERE k = 1 AND c = 1
  ! Invalid operation (s[1] = 1) for set column s
UPDATE t SET s = {1} + s WHERE k = 1 AND c = 1
  ! Invalid operation (s = {1}
UPDATE t SET s = {1}, s = s + {2} WHERE k = 1 AND c = 1
  ! Multiple incompatible setting of column s

-- Lists.
UPDATE t SET l = ['p', 'q'] + l, l = l + ['y', 'z'] WHERE k = 1 AND c = 1
UPDATE t SET l = ['o'] + l WHERE k = 1 AND c = 1
UPDATE t SET l = l - ['b', 'absent'] WHERE k = 1 AND c = 1
UPDATE t SET l[1] = 'P', l[2] = null WHERE k = 1 AND c = 1
DELETE l[0] FROM t WHERE k = 1 AND c = 1
SELECT l FROM t WHERE k = 1 AND c = 1
  l list<text>
  [P, a, y, z]
UPDATE t SET l[4] = 'x' WHERE k = 1 AND c = 1
  ! List index 4 out of bound, list has size 4
UPDATE t SET l[-1] = 'x' WHERE k = 1 AND c = 1
  ! List index -1 out of bound, list has size 4
UPDATE t SET l[null] = 'x' WHERE k = 1 AND c = 1
  ! Invalid null value
UPDATE t SET l[0] = 'x' WHERE k = 1 AND c = 2
  ! Attempted to set an element on a list which is null
DELETE l[0] FROM t WHERE k = 1 AND c = 2
  ! Attempted to delete an element from a list which is null
UPDATE t SET l = l - ['x'] WHERE k = 1 AND c = 2

-- Maps.
UPDATE t SET m['z'] = 3, m = m + {'': 0}, m['x'] = null WHERE k = 1 AND c = 1
UPDATE t SET m = m + {'q': 7, 'r': 8} WHERE k = 1 AND c = 1
UPDATE t SET m = m - {'q'} WHERE k = 1 AND c = 1
DELETE m['y'] FROM t WHERE k = 1 AND c = 1
SELECT m FROM t WHERE k = 1 AND c = 1
  m map<text, int>
  ['', 0, r, 8, z, 3]
UPDATE t SET m[null] = 1 WHERE k = 1 AND c = 1
  ! Invalid null map key
UPDATE t SET m[1] = 1 WHERE k = 1 AND c = 1
  ! Invalid INTEGER constant (1) for "key(m)" of type text
UPDATE t SET m = m - {'q': 1} WHERE k = 1 AND c = 1
  ! Invalid map literal for m of type

-- Replacing a collection deletes what is older, and keeps what is as new.
UPDATE t USING TIMESTAMP 5 SET s = {1} WHERE k = 2 AND c = 1
UPDATE t USING TIMESTAMP 6 SET s = {2} WHERE k = 2 AND c = 1
UPDATE t USING TIMESTAMP 6 SET s = {3} WHERE k = 2 AND c = 1
SELECT s FROM t WHERE k = 2
  s set<int>
  [2, 3]
DELETE s FROM t USING TIMESTAMP 6 WHERE k = 2 AND c = 1
SELECT s FROM t WHERE k = 2
  (no rows)
UPDATE t SET s = null, l = [], m = {} WHERE k = 1 AND c = 1
SELECT * FROM t WHERE k = 1 AND c = 1
  k int | c int | l list<text> | m map<text, int> | s set<int> | v int
  1 | 1 | null | null | null | null

-- Refusals.
UPDATE t SET s = [1] WHERE k = 1 AND c = 1
  ! Invalid list literal for s of type set<int>
UPDATE t SET l = {'x'} WHERE k = 1 AND c = 1
  ! Invalid set literal for l of type list<text>
UPDATE t SET l = {} WHERE k = 1 AND c = 1
  ! Invalid set literal for l of type list<text>
UPDATE t SET s = {1: 1} WHERE k = 1 AND c = 1
  ! Invalid map literal for s of type set<int>
UPDATE t SET s = 1 WHERE k = 1 AND c = 1
  ! Invalid INTEGER constant (1) for "s" of type set<int>
UPDATE t SET s = {'x'} WHERE k = 1 AND c = 1
  ! Invalid set literal for s: value 'x' is not of type int
UPDATE t SET m = {1: 1} WHERE k = 1 AND c = 1
  ! Invalid map literal for m: key 1 is not of type text
UPDATE t SET m = {'x': [1]} WHERE k = 1 AND c = 1
  ! Invalid map literal for m: value [1] is not of type int
UPDATE t SET l = ['x', null] WHERE k = 1 AND c = 1
  ! null is not supported inside collections
UPDATE t SET l = [?] WHERE k = 1 AND c = 1
  ! Invalid list literal for l: bind variables are not supported inside collection literals
UPDATE t SET v[0] = 1 WHERE k = 1 AND c = 1
  ! Invalid operation (v[0] = 1) for non collection column v
DELETE v[0] FROM t WHERE k = 1 AND c = 1
  ! Invalid deletion operation for non collection column v
SELECT writetime(s) FROM t
  ! Cannot use selection function writeTime on collections
SELECT m['x'] FROM t
  ! input '['
SELECT * FROM t WHERE s = {1}
  ! Collection column 's' (set<int>) cannot be restricted by a '=' relation
SELECT * FROM t WHERE s CONTAINS 1
  ! Predicates on non-primary-key columns (s) are not yet supported for non secondary index queries
SELECT * FROM t WHERE s CONTAINS KEY 1
  ! Cannot use CONTAINS KEY on non-map column s
SELECT * FROM t WHERE k = 1 AND c IN (1, 2)
  ! Cannot restrict clustering columns by IN relations when a collection is selected by the query
SELECT c, v FROM t WHERE k = 1 AND c IN (1, 2)
  c int | v int
  1 | null
  2 | null
CREATE TABLE bad (k set<int> PRIMARY KEY)
  ! Invalid collection type for PRIMARY KEY component k
CREATE TABLE bad (k int PRIMARY KEY, l list<list<int>>)
  ! Non-frozen collections are not allowed inside collections: list<list<int>>
CREATE TABLE bad (k int PRIMARY KEY, l map<int, counter>)
  ! Counters are not allowed inside collections: map<int, counter>
CREATE TABLE bad (k int PRIMARY KEY, l list<int>) WITH COMPACT STORAGE
  ! Non-frozen collection types are not supported with COMPACT STORAGE

-- A change to a list sees the changes that stand before it in its statement.
CREATE TABLE turns (k int PRIMARY KEY, l list<int>, other list<int>)
UPDATE turns SET l = l + [1, 2, 3], other = other + [7], l = [0] + l, l[3] = 30 WHERE k = 1
DELETE l[1], l[1] FROM turns WHERE k = 1
UPDATE turns SET l = l + [5, 6], l[0] = 6, l = l - [6] WHERE k = 1
SELECT l FROM turns
  l list<int>
  [30, 5]
UPDATE turns SET l[2] = 1, l = l + [1] WHERE k = 1
  ! List index 2 out of bound, list has size 2
