CREATE TYPE point (x int, "Y" text,)
CREATE TYPE IF NOT EXISTS point (z blob)
CREATE TYPE point (z blob)
  ! A user type of name script_user_types.point already exists
CREATE TYPE shape (name ascii, centre frozen<point>, tags set<text>, box tuple<int, int>)
CREATE TABLE t (k frozen<point>, c frozen<point>, s frozen<shape>, ps set<frozen<point>>, m map<text, frozen<point>>, PRIMARY KEY (k, c))
CREATE INDEX ON t (s)

-- Fields that a literal leaves out are null, and null sorts first.
INSERT INTO t (k, c, s) VALUES ({x: 1}, {x: 2, "Y": 'b'}, {name: 'disc', centre: {x: 5}, tags: {'z', 'a'}, box: (1, 2)})
INSERT INTO t (k, c, ps) VALUES ({x: 1}, {x: 2}, {{x: 3, "Y": 'c'}, {"Y": 'd'}, {x: -3}})
INSERT INTO t (k, c, m) VALUES ({x: 1}, (-1, 'tuple'), {'a': {x: 7}})
SELECT * FROM t
  k frozen<point> | c frozen<point> | m map<text, frozen<point>> | ps set<frozen<point>> | s frozen<shape>
  (1, null) | (-1, tuple) | [a, (7, null)] | null | null
  (1, null) | (2, null) | null | [(null, d), (-3, null), (3, c)] | null
  (1, null) | (2, b) | null | null | (disc, (5, null), [a, z], (1, 2))
SELECT c.x, c."Y", s.centre.x, s.tags, s.box FROM t WHERE k = {x: 1} AND c >= {x: 2}
  c.x int | c.Y text | s.centre.x int | s.tags frozen<set<text>> | s.box frozen<tuple<int, int>>
  2 | null | null | null | null
  2 | b | 5 | [a, z] | (1, 2)
SELECT c FROM t WHERE k = {x: 1} AND c IN ({x: 2}, {x: 9})
  c frozen<point>
  (2, null)
SELECT c FROM t WHERE s = {name: 'disc', centre: {x: 5}, tags: {'a', 'z'}, box: (1, 2)}
  c frozen<point>
  (2, b)
UPDATE t SET ps = ps - {{x: -3}}, m['b'] = (frozen<point>) {x: 8} WHERE k = {x: 1} AND c = {x: 2}
UPDATE t SET s = null WHERE k = {x: 1} AND c = {x: 2} IF m['b'] = {x: 9}
  [applied] boolean | m map<text, frozen<point>>
  false | [b, (8, null)]

-- A change reaches keys, collections, indexes and other types, and old values stay as they are.
ALTER TYPE point ADD z double
ALTER TYPE point RENAME x TO across AND "Y" TO up
ALTER TYPE shape ALTER name TYPE text
UPDATE t SET ps = ps + {{across: 3, up: 'c', z: 0.5}} WHERE k = (1, null) AND c = {across: 2}
SELECT c.across, c.z, ps, s.centre.up FROM t
  c.across int | c.z double | ps set<frozen<point>> | s.centre.up text
  -1 | null | null | null
  2 | null | [(null, d), (3, c), (3, c, 0.5)] | null
  2 | null | null | null
SELECT c.up FROM t WHERE s = {name: 'disc', centre: (5, null), tags: {'a', 'z'}, box: (1, 2)}
  c.up text
  b

SELECT s.area FROM t
  ! s of type shape has no field area
SELECT ps.across FROM t
  ! Invalid field selection: ps of type
INSERT INTO t (k, c) VALUES ({across: 1}, {down: 1})
  ! Unknown field 'down' in value of user defined type point
INSERT INTO t (k, c) VALUES ({across: 1}, {across: 'one'})
  ! Invalid user type literal for c: field across is not of type int
UPDATE t SET ps = {across: 1} WHERE k = {across: 1} AND c = {across: 1}
  ! Invalid user type literal for ps of type
ALTER TYPE point ADD up int
  ! Cannot add new field up to type script_user_types.point: a field of the same name already exists
ALTER TYPE point ADD outer frozen<shape>
  ! to type script_user_types.point as this would create a circular reference
ALTER TYPE point ALTER across TYPE varint
  ! Type varint is incompatible with previous type int of field across in user type
ALTER TYPE point RENAME across TO up
  ! Duplicate field name up in type point
ALTER TYPE point RENAME down TO under
  ! Unknown field down in type script_user_types.point
ALTER TYPE line ADD a int
  ! No user type named script_user_types.line exists.
CREATE TYPE bad (a int, a int)
  ! Duplicate field name a in type bad
CREATE TYPE bad (a counter)
  ! A user type cannot contain counters
CREATE TYPE bad (a point)
  ! Non-frozen User-Defined types are not supported
CREATE TYPE bad (a frozen<system_traces.point>)
  ! Statement on keyspace script_user_types cannot refer to a user type in keyspace
CREATE TYPE nowhere.bad (a int)
  ! type in unknown keyspace nowhere
CREATE TABLE bad (k int PRIMARY KEY, v list<point>)
  ! Non-frozen collections are not allowed inside collections: list<point>
CREATE TABLE bad (k int PRIMARY KEY, v frozen<line>)
  ! Unknown type

DROP TYPE point
  ! Cannot drop user type script_user_types.point as it is still used by user type shape
DROP TYPE shape
  ! Cannot drop user type script_user_types.shape as it is still used by table script_user_types.t
DROP TABLE t
DROP TYPE shape
DROP TYPE point
DROP TYPE point
  ! No user type named script_user_types.point exists.
DROP TYPE IF EXISTS point
DROP TYPE IF EXISTS nowhere.point
