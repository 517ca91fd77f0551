-- Keyspaces.
CREATE KEYSPACE script_other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '2'} AND durable_writes = false
SELECT * FROM system.schema_keyspaces WHERE keyspace_name = 'script_other'
  keyspace_name text | durable_writes boolean | strategy_class text | strategy_options text
  script_other | false | org.apache.cassandra.locator.SimpleStrategy | {"replication_factor":"2"}
CREATE KEYSPACE script_other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
  ! Cannot add existing keyspace "script_other"
CREATE SCHEMA IF NOT EXISTS script_other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
ALTER KEYSPACE script_other WITH durable_writes = true
ALTER KEYSPACE script_other WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1}
SELECT * FROM system.schema_keyspaces WHERE keyspace_name = 'script_other'
  keyspace_name text | durable_writes boolean | strategy_class text | strategy_options text
  script_other | true | org.apache.cassandra.locator.NetworkTopologyStrategy | {"datacenter1":"1"}
CREATE TABLE script_other.t (k int PRIMARY KEY)
DROP KEYSPACE script_other
DROP KEYSPACE script_other
  ! Cannot drop non existing keyspace 'script_other'.
DROP KEYSPACE IF EXISTS script_other
DROP TABLE IF EXISTS script_other.t
ALTER KEYSPACE script_other WITH durable_writes = true
  ! Unknown keyspace script_other
CREATE TABLE script_other.t (k int PRIMARY KEY)
  ! non existing keyspace 'script_other'.
CREATE KEYSPACE script_bad WITH durable_writes = true
  ! Missing mandatory replication strategy class
CREATE KEYSPACE script_bad WITH replication = {'replication_factor': 1}
  ! Missing mandatory replication strategy class
CREATE KEYSPACE script_bad WITH replication = {'class': 'SimpleStrategy'}
  ! SimpleStrategy requires a replication_factor strategy option.
CREATE KEYSPACE script_bad WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 'x'}
  ! Replication factor must be
CREATE KEYSPACE script_bad WITH replication = 1
  ! Invalid value for property 'replication'. It should be a map.
CREATE KEYSPACE script_bad WITH strategy_class = 'SimpleStrategy'
  ! Unknown property 'strategy_class'
CREATE KEYSPACE "script bad" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
  ! "script bad"

-- Tables.
CREATE COLUMNFAMILY t (k int, c ascii, v int, s set<int>, PRIMARY KEY (k, c),)
CREATE TABLE t (k int PRIMARY KEY)
  ! "t" to keyspace "script_definitions"
CREATE TABLE IF NOT EXISTS t (k int PRIMARY KEY)
DROP TABLE nope
  ! unconfigured
CREATE TABLE bad (k int)
  ! No PRIMARY KEY specifed (exactly one required)
CREATE TABLE bad (k int PRIMARY KEY, c int, PRIMARY KEY (c))
  ! Multiple PRIMARY KEYs specifed (exactly one required)
CREATE TABLE bad (k int PRIMARY KEY, k text)
  ! Multiple definition of identifier k
CREATE TABLE bad (k int, PRIMARY KEY (k, nope))
  ! Unknown definition nope referenced in PRIMARY KEY
CREATE TABLE bad (k int, PRIMARY KEY (k, k))
  ! Unknown definition k referenced in PRIMARY KEY
CREATE TABLE "bad name" (k int PRIMARY KEY)
  ! "bad name"
CREATE TABLE a234567890123456789012345678901234567890123456789 (k int PRIMARY KEY)
  ! (got "a234567890123456789012345678901234567890123456789")
CREATE TABLE bad (k int PRIMARY KEY, v int) WITH CLUSTERING ORDER BY (v DESC)
  ! Only clustering key columns can be defined in CLUSTERING ORDER directive
CREATE TABLE bad (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (b DESC)
  ! Missing CLUSTERING ORDER for column a
CREATE TABLE bad (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (b DESC, a ASC)
  ! of columns in the CLUSTERING ORDER directive must be the one of the clustering key (a must

-- Columns.
INSERT INTO t (k, c, v, s) VALUES (1, 'a', 1, {1})
UPDATE t SET v = 2 WHERE k = 1 AND c = 'b'
ALTER TABLE t ADD w text
ALTER TABLE t ALTER v TYPE varint
ALTER TABLE t ALTER c TYPE text
ALTER TABLE t ALTER k TYPE blob
ALTER TABLE t RENAME k TO id AND c TO "Name"
SELECT * FROM t
  id blob | Name text | s set<int> | v varint | w text
  00000001 | a | [1] | 1 | null
  00000001 | b | null | 2 | null
ALTER TABLE t DROP v
ALTER TABLE t DROP s
SELECT * FROM t
  id blob | Name text | w text
  00000001 | a | null
ALTER TABLE t ADD v text
ALTER TABLE t ADD s set<text>
  ! a collection with the name s because a collection with the same name and a different type
ALTER TABLE t ADD s set<int>
SELECT * FROM t
  id blob | Name text | s set<int> | v text | w text
  00000001 | a | null | null | null
UPDATE t SET v = 'again', s = s + {2} WHERE id = 0x00000001 AND "Name" = 'a'
SELECT * FROM t
  id blob | Name text | s set<int> | v text | w text
  00000001 | a | [2] | again | null
ALTER TABLE t ADD v int
  ! Invalid column name v because it conflicts with an existing column
ALTER TABLE t ADD id int
  ! Invalid column name id because it conflicts with a PRIMARY KEY part
ALTER TABLE t ALTER v TYPE int
  ! Cannot change v from type text to type int: types are incompatible.
ALTER TABLE t ALTER "Name" TYPE int
  ! Cannot change Name from type text to type int: types are not order-compatible.
ALTER TABLE t ALTER nope TYPE int
  ! Column nope was not found in table t
ALTER TABLE t DROP id
  ! Cannot drop PRIMARY KEY part id
ALTER TABLE t DROP nope
  ! Column nope was not found in table t
ALTER TABLE t RENAME v TO x
  ! Cannot rename non PRIMARY KEY part v
ALTER TABLE t RENAME id TO v
  ! t; another column of that name already exist
ALTER TABLE t RENAME nope TO x
  ! Cannot rename unknown column nope in
ALTER TABLE nope ADD v int
  ! unconfigured

-- Options read back.
CREATE TABLE o (k int PRIMARY KEY) WITH comment = 'it''s' AND gc_grace_seconds = 5 AND default_time_to_live = 60 AND read_repair_chance = 1 AND caching = {'keys': 'none', 'rows_per_partition': 10} AND speculative_retry = '10ms' AND replicate_on_write = true
SELECT comment, gc_grace_seconds, default_time_to_live, read_repair_chance, caching, speculative_retry FROM system.schema_columnfamilies WHERE keyspace_name = 'script_definitions' AND columnfamily_name = 'o'
  comment text | gc_grace_seconds int | default_time_to_live int | read_repair_chance double | caching text | speculative_retry text
  it's | 5 | 60 | 1.0 | {"keys":"NONE", "rows_per_partition":"10"} | 10.0ms
ALTER TABLE o WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': 6} AND compression = {'sstable_compression': 'DeflateCompressor'} AND caching = 'keys_only' AND bloom_filter_fp_chance = 0.5
SELECT comment, compaction_strategy_class, compaction_strategy_options, min_compaction_threshold, compression_parameters, caching, bloom_filter_fp_chance FROM system.schema_columnfamilies WHERE keyspace_name = 'script_definitions' AND columnfamily_name = 'o'
  comment text | compaction_strategy_class text | compaction_strategy_options text | min_compaction_threshold int | compression_parameters text | caching text | bloom_filter_fp_chance double
  it's | org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy | {"min_threshold":"6"} | 6 | {"sstable_compression":"org.apache.cassandra.io.compress.DeflateCompressor"} | {"keys":"ALL", "rows_per_partition":"NONE"} | 0.5
ALTER TABLE o WITH compression = {'sstable_compression': ''} AND caching = '{"keys":"ALL", "rows_per_partition":"ALL"}'
SELECT compression_parameters, caching FROM system.schema_columnfamilies WHERE keyspace_name = 'script_definitions' AND columnfamily_name = 'o'
  compression_parameters text | caching text
  {} | {"keys":"ALL", "rows_per_partition":"ALL"}
ALTER TABLE o WITH nope = 1
  ! Unknown property 'nope'
ALTER TABLE o WITH comment = 'a' AND comment = 'b'
  ! Multiple definition for property 'comment'
ALTER TABLE o WITH gc_grace_seconds = 'x'
  ! Invalid integer value x for 'gc_grace_seconds'
ALTER TABLE o WITH default_time_to_live = -1
  ! default_time_to_live
ALTER TABLE o WITH compaction = {'min_threshold': 6}
  ! Missing sub-option 'class' for the 'compaction' option.
ALTER TABLE o WITH compaction = {'class': 'Nope'}
  ! Unable to find compaction strategy class
ALTER TABLE o WITH compaction = 'LeveledCompactionStrategy'
  ! Invalid value for property 'compaction'. It should be a map.
ALTER TABLE o WITH compression = {'chunk_length_kb': 64}
  ! Missing sub-option 'sstable_compression' for the 'compression' option.
ALTER TABLE o WITH caching = {'nope': 'ALL'}
  ! Only supported CachingOptions parameters are 'keys' and 'rows_per_partition'
ALTER TABLE o WITH speculative_retry = 'sometimes'
  ! speculative_retry

-- A table that is made again is empty.
DROP TABLE t
CREATE TABLE t (k int PRIMARY KEY)
SELECT * FROM t
  (no rows)

-- Replication is checked, as drivers read it.
CREATE KEYSPACE script_never WITH replication = {'class': 'Simple'}
  ! Unable to find replication strategy class 'org.apache.cassandra.locator.Simple'
CREATE KEYSPACE script_never WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1, 'dc1': 1}
  ! Unrecognized strategy option {dc1} passed to SimpleStrategy
CREATE KEYSPACE script_never WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1}
  ! replication_factor is an option for SimpleStrategy, not NetworkTopologyStrategy

-- Setup scripts do this.
ALTER KEYSPACE system_auth WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
ALTER KEYSPACE system_traces WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
