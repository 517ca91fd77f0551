CREATE TABLE t (k tuple<int, text>, c tuple<int, text>, v tuple<boolean, list<int>, tuple<inet, date>>, PRIMARY KEY (k, c))
INSERT INTO t (k, c, v) VALUES ((1, 'a'), (2, 'b'), (true, [2, 1], ('10.0.0.1', '2015-07-20')))
INSERT INTO t (k, c, v) VALUES ((1, 'a'), (2), (false))
INSERT INTO t (k, c, v) VALUES ((1, 'a'), (null, 'z'), (null, [], (null, null)))
INSERT INTO t (k, c) VALUES ((1, 'a'), (-2, ''))
SELECT * FROM t
  k frozen<tuple<int, text>> | c frozen<tuple<int, text>> | v frozen<tuple<boolean, frozen<list<int>>, frozen<tuple<inet, date>>>>
  (1, a) | (null, z) | (null, [], (null, null))
  (1, a) | (-2, '') | null
  (1, a) | (2) | (false)
  (1, a) | (2, b) | (true, [2, 1], (10.0.0.1, 2015-07-20))

-- A tuple that stops early equals one that ends in nulls.
SELECT v FROM t WHERE k = (1, 'a') AND c = (2, null)
  v frozen<tuple<boolean, frozen<list<int>>, frozen<tuple<inet, date>>>>
  (false)
SELECT c FROM t WHERE k = (1, 'a') AND c > (-2) AND c <= (2, 'a') ORDER BY c DESC
  c frozen<tuple<int, text>>
  (2)
  (-2, '')
SELECT c FROM t WHERE k IN ((1, 'a'), (1, 'b')) AND c IN ((2, 'b'), (null, 'z'))
  c frozen<tuple<int, text>>
  (null, z)
  (2, b)
SELECT c FROM t WHERE k = (1, 'a') AND (c) >= ((2, 'b'))
  c frozen<tuple<int, text>>
  (2, b)
UPDATE t SET v = null WHERE k = (1, 'a') AND c = (2) IF v > (true)
  [applied] boolean | v frozen<tuple<boolean, frozen<list<int>>, frozen<tuple<inet, date>>>>
  false | (false)
CREATE TABLE flat (k int PRIMARY KEY, v tuple<int, int>) WITH COMPACT STORAGE
INSERT INTO flat (k, v) VALUES (1, (blobAsInt(0x00000002), 3)) USING TIMESTAMP 4
SELECT v, writetime(v) FROM flat
  v frozen<tuple<int, int>> | writetime(v) bigint
  (2, 3) | 4

UPDATE flat SET v = (1, 2, 3) WHERE k = 1
  ! Invalid tuple literal for v: too many elements. Type
UPDATE flat SET v = (1, 'two') WHERE k = 1
  ! Invalid tuple literal for v: component 1 is not of type int
UPDATE flat SET v = [1, 2] WHERE k = 1
  ! Invalid list literal for v of type
UPDATE flat SET v = (1, 2) WHERE k = (1)
  ! Invalid tuple type literal for k of type int
CREATE TABLE bad (k int PRIMARY KEY, v tuple<counter>)
  ! Counters are not allowed inside tuples
