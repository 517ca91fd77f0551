CREATE TABLE t (k int PRIMARY KEY, a ascii, bi bigint, bl blob, bo boolean, de decimal, d double, f float, ip inet, tx text, vc varchar, ts timestamp, u uuid, tu timeuuid, vi varint)
INSERT INTO t (k, a, bi, bl, bo, de, d, f) VALUES (1, 'x', -9223372036854775808, 0XcaFE, TRUE, -1.50e-3, 1., -7)
INSERT INTO t (k, ip, tx, vc, u, tu, vi) VALUES (1, '::1', 'né 日本 😀', '', 00000000-0000-4000-8000-0000000000AB, e23f1e00-53a6-11e2-8080-808080808080, -123456789012345678901)
SELECT * FROM t
  k int | a ascii | bi bigint | bl blob | bo boolean | d double | de decimal | f float | ip inet | ts timestamp | tu timeuuid | tx text | u uuid | vc text | vi varint
  1 | x | -9223372036854775808 | cafe | true | 1.0 | -0.00150 | -7.0 | 0:0:0:0:0:0:0:1 | null | e23f1e00-53a6-11e2-8080-808080808080 | né 日本 😀 | 00000000-0000-4000-8000-0000000000ab | '' | -123456789012345678901
INSERT INTO t (k, d, f, bl, bo, de) VALUES (2, NaN, -Infinity, 0x, false, 10)
SELECT d, f, bl, bo, de FROM t WHERE k = 2
  d double | f float | bl blob | bo boolean | de decimal
  NaN | -Infinity | '' | false | 10

-- Dates.
CREATE TABLE times (k int, at timestamp, PRIMARY KEY (k, at))
INSERT INTO times (k, at) VALUES (1, '2011-02-03 04:05+0000')
INSERT INTO times (k, at) VALUES (1, '2011-02-03T04:05:06-0800')
INSERT INTO times (k, at) VALUES (1, '2011-02-03 04:05:06.789+0100')
INSERT INTO times (k, at) VALUES (1, '2011-02-03+0000')
INSERT INTO times (k, at) VALUES (1, -1000)
INSERT INTO times (k, at) VALUES (1, '1299038700000')
SELECT at FROM times
  at timestamp
  1969-12-31 23:59:59+0000
  2011-02-03 00:00:00+0000
  2011-02-03 03:05:06.789+0000
  2011-02-03 04:05:00+0000
  2011-02-03 12:05:06+0000
  2011-03-02 04:05:00+0000
INSERT INTO times (k, at) VALUES (2, 'now')
SELECT k FROM times WHERE k = 2 AND at > '2020-01-01'
  k int
  2
INSERT INTO times (k, at) VALUES (1, '2011-02-30')
  ! '2011-02-30'
INSERT INTO times (k, at) VALUES (1, 1.5)
  ! Invalid FLOAT constant (1.5) for "at" of type timestamp

-- Functions.
UPDATE t SET tu = minTimeuuid('2013-01-01 00:05+0000'), u = maxTimeuuid(1356998700000) WHERE k = 3
SELECT tu, u, dateOf(tu), unixTimestampOf(tu), minTimeuuid(dateOf(tu)), dateOf(maxTimeuuid(ts)) FROM t WHERE k = 3
  tu timeuuid | u uuid | dateof(tu) timestamp | unixtimestampof(tu) bigint | mintimeuuid(dateof(tu)) timeuuid | dateof(maxtimeuuid(ts)) timestamp
  e23f1e00-53a6-11e2-8080-808080808080 | e23f450f-53a6-11e2-7f7f-7f7f7f7f7f7f | 2013-01-01 00:05:00+0000 | 1356998700000 | e23f1e00-53a6-11e2-8080-808080808080 | null
UPDATE t SET tu = now(), u = uuid(), ts = dateOf(now()), bi = unixTimestampOf(now()) WHERE k = 4
UPDATE t SET bl = bigintAsBlob(3), tx = blobAsText(0x6869), vc = blobAsVarchar(varcharAsBlob('v')), a = blobAsAscii(null), vi = blobAsInt(0x00000005) WHERE k = 5
SELECT bl, tx, vc, a, vi FROM t WHERE k = blobAsInt(intAsBlob(5))
  bl blob | tx text | vc text | a ascii | vi varint
  0000000000000003 | hi | v | null | 5
UPDATE t SET tu = uuid() WHERE k = 4
  ! Type error: cannot assign result of function system.uuid (type uuid) to tu (type timeuuid)
UPDATE t SET tx = now() WHERE k = 4
  ! Type error: cannot assign result of function system.now (type timeuuid) to tx (type text)
UPDATE t SET tu = now(1) WHERE k = 4
  ! Invalid number of arguments in call to function system.now: 0 required but 1 provided
UPDATE t SET tu = minTimeuuid(true) WHERE k = 4
  ! Type error: true cannot be passed as argument 0 of function system.mintimeuuid of type timestamp
UPDATE t SET bi = blobAsBigint(0x01) WHERE k = 4
  ! In call to function system.blobasbigint, value 0x01 is not a valid binary representation for
UPDATE t SET bl = blobAsBlob(0x01) WHERE k = 4
  ! function
SELECT dateOf(u) FROM t
  ! Type error: u cannot be passed as argument 0 of function system.dateof of type timeuuid

-- Casts.
UPDATE t SET bi = (bigint) 4, vi = (int) 5, tx = (ascii) 'c' WHERE k = 6
SELECT bi, vi, tx FROM t WHERE k = 6
  bi bigint | vi varint | tx text
  4 | 5 | c
UPDATE t SET bi = (int) 4 WHERE k = 6
  ! Cannot assign value (int)4 to
UPDATE t SET bi = (bigint) 'x' WHERE k = 6
  ! Cannot cast value 'x' to type bigint

-- Constants of the wrong kind or size.
UPDATE t SET a = 'é' WHERE k = 9
  ! Invalid ASCII character in string
UPDATE t SET tx = 1 WHERE k = 9
  ! Invalid INTEGER constant (1) for "tx" of type text
UPDATE t SET bi = 1.0 WHERE k = 9
  ! Invalid FLOAT constant (1.0) for "bi" of type bigint
UPDATE t SET bi = '1' WHERE k = 9
  ! Invalid STRING constant (1) for "bi" of type bigint
UPDATE t SET bi = 9223372036854775808 WHERE k = 9
  ! '9223372036854775808'
UPDATE t SET bl = 'cafe' WHERE k = 9
  ! Invalid STRING constant (cafe) for "bl" of type blob
UPDATE t SET bl = 0xabc WHERE k = 9
  ! cannot parse 'abc' as hex bytes
UPDATE t SET bo = 'true' WHERE k = 9
  ! Invalid STRING constant (true) for "bo" of type boolean
UPDATE t SET bo = 1 WHERE k = 9
  ! Invalid INTEGER constant (1) for "bo" of type boolean
UPDATE t SET de = NaN WHERE k = 9
  ! 'NaN'
UPDATE t SET u = '00000000-0000-4000-8000-000000000001' WHERE k = 9
  ! Invalid STRING constant (00000000-0000-4000-8000-000000000001) for "u" of type uuid
UPDATE t SET tu = 00000000-0000-4000-8000-000000000001 WHERE k = 9
  ! TimeUUID
UPDATE t SET tx = 0x00 WHERE k = 9
  ! Invalid HEX constant (0x00) for "tx" of type text
UPDATE t SET tx = "x" WHERE k = 9
  ! input 'WHERE'
UPDATE t SET tx = ['x'] WHERE k = 9
  ! Invalid list literal for tx of type text
UPDATE t SET tx = ('x', 'y') WHERE k = 9
  ! Invalid tuple type literal for tx of type text
UPDATE t SET tx = 'x' WHERE k = 2147483648
  ! '2147483648'

-- Types by class name.
CREATE TABLE custom (k 'UTF8Type' PRIMARY KEY, pair 'CompositeType(UTF8Type, Int32Type)', lexical 'org.apache.cassandra.db.marshal.LexicalUUIDType', old 'DateType')
INSERT INTO custom (k, pair, lexical, old) VALUES ('k', 'a:5', 00000000-0000-4000-8000-000000000001, 1000)
SELECT * FROM custom
  k text | lexical 'org.apache.cassandra.db.marshal.LexicalUUIDType' | old timestamp | pair 'org.apache.cassandra.db.marshal.CompositeType(org.apache.cassandra.db.marshal.UTF8Type,org.apache.cassandra.db.marshal.Int32Type)'
  k | 00000000-0000-4000-8000-000000000001 | 1970-01-01 00:00:01+0000 | a:5
CREATE TABLE bad (k string PRIMARY KEY)
  ! Unknown type

-- Constants that spell no value.
CREATE TABLE spelt (k int PRIMARY KEY, d double, t timestamp, u timeuuid)
INSERT INTO spelt (k) VALUES (2147483648)
  ! Unable to make int from '2147483648'
INSERT INTO spelt (k, d) VALUES (1, nan)
  ! Unable to make double from 'nan'
INSERT INTO spelt (k, t) VALUES (1, '2011/02/03')
  ! Unable to coerce '2011/02/03' to a formatted date (long)
INSERT INTO spelt (k, u) VALUES (1, 00000000-0000-4000-8000-000000000001)
  ! TimeUUID supports only version 1 UUIDs
INSERT INTO spelt (k) VALUES (toInt(1))
  ! Unknown function
