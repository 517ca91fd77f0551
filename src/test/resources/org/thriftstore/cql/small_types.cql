CREATE TABLE t (k tinyint, day date, at time, n smallint, s text STATIC, PRIMARY KEY (k, day, at)) WITH CLUSTERING ORDER BY (day DESC)
INSERT INTO t (k, day, at, n, s) VALUES (-128, '1969-12-31', '23:59:59.999999999', -32768, $$it's$$)
INSERT INTO t (k, day, at, n) VALUES (-128, '2016-2-9', '1:2:3.4', 32767)
INSERT INTO t (k, day, at) VALUES (-128, 2147483648, '1000')
INSERT INTO t (k, day, at) VALUES (-128, '0', ' 00:00:00 ')
INSERT INTO t (k, day, at) VALUES (-128, 4294967295, '00:00:00')
SELECT * FROM t
  k tinyint | day date | at time | s text | n smallint
  -128 | 5881580-07-11 | 00:00:00.000000000 | it's | null
  -128 | 2016-02-09 | 01:02:03.400000000 | it's | 32767
  -128 | 1970-01-01 | 00:00:00.000001000 | it's | null
  -128 | 1969-12-31 | 23:59:59.999999999 | it's | -32768
  -128 | -5877641-06-23 | 00:00:00.000000000 | it's | null
SELECT day FROM t WHERE k = -128 AND day >= '1969-12-31' AND day < '2000-01-01'
  day date
  1970-01-01
  1969-12-31
SELECT tinyintAsBlob(k), dateAsBlob(day), timeAsBlob(at), blobAsSmallint(smallintAsBlob(n)) FROM t WHERE k = -128 AND day = '2016-02-09'
  tinyintasblob(k) blob | dateasblob(day) blob | timeasblob(at) blob | blobassmallint(smallintasblob(n)) smallint
  80 | 800041c8 | 00000362ebef3200 | 32767
SELECT * FROM t WHERE k = 128
  ! Unable to make byte from '128'
SELECT * FROM t WHERE k = '1'
  ! Invalid STRING constant (1) for "k" of type tinyint
SELECT * FROM t WHERE k = 1 AND day = '2015-02-29'
  ! Unable to coerce '2015-02-29' to a formatted date (long)
SELECT * FROM t WHERE k = 1 AND day = '2015-02-28' AND at = '12:60:00'
  ! Unable to coerce '12:60:00' to a formatted time (long)
SELECT * FROM t WHERE k = 1 AND day = '2015-02-28' AND at = '12:00:00.1234567890'
  ! Unable to coerce '12:00:00.1234567890' to a formatted time (long)
UPDATE t SET n = blobAsSmallint(0x) WHERE k = 1 AND day = 1 AND at = '1'
  ! In call to function system.blobassmallint, value 0x is not a valid binary representation for

-- The functions of time.
CREATE TABLE times (k int PRIMARY KEY, id timeuuid, at timestamp, day date)
INSERT INTO times (k, id, at, day) VALUES (1, minTimeuuid('2015-05-21 11:03:02+00'), '2015-05-21 23:30:00 PST', toDate('2015-05-21 11:03Z'))
INSERT INTO times (k, at, day) VALUES (2, toTimestamp('1960-01-02'), toDate(-1))
INSERT INTO times (k, at) VALUES (3, '2015-05-21T01:02:03.004 GMT+08:00')
SELECT k, toDate(id), toTimestamp(id), system.toUnixTimestamp(id) FROM times
  k int | todate(id) date | totimestamp(id) timestamp | tounixtimestamp(id) bigint
  1 | 2015-05-21 | 2015-05-21 11:03:02+0000 | 1432206182000
  2 | null | null | null
  3 | null | null | null
SELECT k, at, toDate(at), toUnixTimestamp(at), day, toTimestamp(day), toUnixTimestamp(day) FROM times
  k int | at timestamp | todate(at) date | tounixtimestamp(at) bigint | day date | totimestamp(day) timestamp | tounixtimestamp(day) bigint
  1 | 2015-05-22 07:30:00+0000 | 2015-05-22 | 1432279800000 | 2015-05-21 | 2015-05-21 00:00:00+0000 | 1432166400000
  2 | 1960-01-02 00:00:00+0000 | 1960-01-02 | -315532800000 | 1970-01-01 | 1970-01-01 00:00:00+0000 | 0
  3 | 2015-05-20 17:02:03.004+0000 | 2015-05-20 | 1432141323004 | null | null | null
SELECT toTimestamp(k) FROM times
  totimestamp(k) timestamp
  -185542587100800000
  -185542587014400000
  -185542586928000000
INSERT INTO times (k, at) VALUES (4, toUnixTimestamp('2015-05-21'))
  ! Ambiguous call to function tounixtimestamp
INSERT INTO times (k, at) VALUES (4, toUnixTimestamp((date) '2015-05-21'))
INSERT INTO times (k, at) VALUES (4, '2015-05-21 Nowhere')
  ! Unable to coerce '2015-05-21 Nowhere' to a formatted date (long)
