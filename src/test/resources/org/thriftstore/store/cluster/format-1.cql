-- What the gateway of release 0.1.0 left in Cassandra 5.0.9: DESCRIBE KEYSPACE, and then every cell.
-- It is a sample of table format 1, so it must never be edited.

CREATE KEYSPACE "Released" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '1'}  AND durable_writes = true;

CREATE TABLE "Released"."Hits" (
    key blob,
    column1 text,
    value counter,
    PRIMARY KEY (key, column1)
) WITH CLUSTERING ORDER BY (column1 ASC)
    AND additional_write_policy = '99p'
    AND allow_auto_snapshot = true
    AND bloom_filter_fp_chance = 0.01
    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
    AND cdc = false
    AND comment = 'Thriftstore column family, format 1: {"id":"d727b23e-13c1-4ec3-8a01-82a84524fed0","keyspace":"Released","name":"Hits","layout":"DENSE","keyType":"org.apache.cassandra.db.marshal.BytesType","comparator":"org.apache.cassandra.db.marshal.UTF8Type","defaultValueType":"org.apache.cassandra.db.marshal.CounterColumnType","columns":[],"gcGraceSeconds":864000,"defaultTtlSeconds":0,"options":{"caching":"KEYS_ONLY","speculative_retry":"NONE","triggers":"{}"},"droppedColumns":{},"unfilledIndexes":[]}'
    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
    AND memtable = 'default'
    AND crc_check_chance = 1.0
    AND default_time_to_live = 0
    AND extensions = {}
    AND gc_grace_seconds = 864000
    AND incremental_backups = true
    AND max_index_interval = 2048
    AND memtable_flush_period_in_ms = 0
    AND min_index_interval = 128
    AND read_repair = 'BLOCKING'
    AND speculative_retry = '99p';

CREATE TABLE "Released"."People" (
    key blob,
    column1 text,
    cas_version bigint static,
    index_term blob,
    original_ttl bigint,
    value blob,
    PRIMARY KEY (key, column1)
) WITH CLUSTERING ORDER BY (column1 ASC)
    AND additional_write_policy = '99p'
    AND allow_auto_snapshot = true
    AND bloom_filter_fp_chance = 0.01
    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
    AND cdc = false
    AND comment = 'Thriftstore column family, format 1: {"id":"11b29f31-fd6c-4d3d-8a17-0f488fb28987","keyspace":"Released","name":"People","layout":"FLAT","keyType":"org.apache.cassandra.db.marshal.BytesType","comparator":"org.apache.cassandra.db.marshal.UTF8Type","defaultValueType":"org.apache.cassandra.db.marshal.BytesType","columns":[{"name":"746f776e","type":"org.apache.cassandra.db.marshal.UTF8Type","role":"REGULAR","position":0,"index":{"name":"by_town","kind":"KEYS"}},{"name":"7072696365","type":"org.apache.cassandra.db.marshal.DecimalType","role":"REGULAR","position":0,"index":{"name":"by_price","kind":"KEYS"}}],"gcGraceSeconds":864000,"defaultTtlSeconds":0,"options":{"caching":"KEYS_ONLY","comment":"It''s ours","speculative_retry":"NONE","triggers":"{}"},"droppedColumns":{},"unfilledIndexes":[]}'
    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
    AND memtable = 'default'
    AND crc_check_chance = 1.0
    AND default_time_to_live = 0
    AND extensions = {}
    AND gc_grace_seconds = 864000
    AND incremental_backups = true
    AND max_index_interval = 2048
    AND memtable_flush_period_in_ms = 0
    AND min_index_interval = 128
    AND read_repair = 'BLOCKING'
    AND speculative_retry = '99p';

CREATE INDEX "People_index_term" ON "Released"."People" (index_term);

CREATE TABLE "Released"."Series" (
    key blob,
    column1 'org.apache.cassandra.db.marshal.CompositeType(org.apache.cassandra.db.marshal.ReversedType(org.apache.cassandra.db.marshal.LongType),org.apache.cassandra.db.marshal.UTF8Type)',
    cas_version bigint static,
    index_term blob,
    original_ttl bigint,
    value blob,
    PRIMARY KEY (key, column1)
) WITH CLUSTERING ORDER BY (column1 ASC)
    AND additional_write_policy = '99p'
    AND allow_auto_snapshot = true
    AND bloom_filter_fp_chance = 0.01
    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
    AND cdc = false
    AND comment = 'Thriftstore column family, format 1: {"id":"ee03264d-9acd-4b49-8926-9341723b1800","keyspace":"Released","name":"Series","layout":"DENSE","keyType":"org.apache.cassandra.db.marshal.BytesType","comparator":"org.apache.cassandra.db.marshal.CompositeType(org.apache.cassandra.db.marshal.ReversedType(org.apache.cassandra.db.marshal.LongType),org.apache.cassandra.db.marshal.UTF8Type)","defaultValueType":"org.apache.cassandra.db.marshal.BytesType","columns":[],"gcGraceSeconds":864000,"defaultTtlSeconds":0,"options":{"caching":"KEYS_ONLY","speculative_retry":"NONE","triggers":"{}"},"droppedColumns":{},"unfilledIndexes":[]}'
    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
    AND memtable = 'default'
    AND crc_check_chance = 1.0
    AND default_time_to_live = 0
    AND extensions = {}
    AND gc_grace_seconds = 864000
    AND incremental_backups = true
    AND max_index_interval = 2048
    AND memtable_flush_period_in_ms = 0
    AND min_index_interval = 128
    AND read_repair = 'BLOCKING'
    AND speculative_retry = '99p';

CREATE TABLE "Released"."Supers" (
    key blob,
    column1 text,
    column2 text,
    cas_version bigint static,
    index_term blob,
    original_ttl bigint,
    value blob,
    PRIMARY KEY (key, column1, column2)
) WITH CLUSTERING ORDER BY (column1 ASC, column2 ASC)
    AND additional_write_policy = '99p'
    AND allow_auto_snapshot = true
    AND bloom_filter_fp_chance = 0.01
    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
    AND cdc = false
    AND comment = 'Thriftstore column family, format 1: {"id":"ca16b635-172a-44a3-8785-7c088feb8a92","keyspace":"Released","name":"Supers","layout":"SUPER","keyType":"org.apache.cassandra.db.marshal.BytesType","comparator":"org.apache.cassandra.db.marshal.CompositeType(org.apache.cassandra.db.marshal.UTF8Type,org.apache.cassandra.db.marshal.UTF8Type)","defaultValueType":"org.apache.cassandra.db.marshal.BytesType","columns":[],"gcGraceSeconds":864000,"defaultTtlSeconds":0,"options":{"caching":"KEYS_ONLY","speculative_retry":"NONE","triggers":"{}"},"droppedColumns":{},"unfilledIndexes":[]}'
    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
    AND memtable = 'default'
    AND crc_check_chance = 1.0
    AND default_time_to_live = 0
    AND extensions = {}
    AND gc_grace_seconds = 864000
    AND incremental_backups = true
    AND max_index_interval = 2048
    AND memtable_flush_period_in_ms = 0
    AND min_index_interval = 128
    AND read_repair = 'BLOCKING'
    AND speculative_retry = '99p';

UPDATE "Released"."People" USING TIMESTAMP 1798709649661000 SET value = 0x4f736c6f WHERE key = 0x6379 AND column1 = 'town';
UPDATE "Released"."People" USING TIMESTAMP 13 SET value = 0x0000000264 WHERE key = 0x626f AND column1 = 'price';
UPDATE "Released"."People" USING TIMESTAMP 12 SET value = 0x526f6d65 WHERE key = 0x626f AND column1 = 'town';
UPDATE "Released"."People" USING TIMESTAMP 11 AND TTL 86398 SET value = 0x6f70656e WHERE key = 0x616e6e AND column1 = 'pass';
UPDATE "Released"."People" USING TIMESTAMP 10 SET value = 0x4f736c6f WHERE key = 0x616e6e AND column1 = 'town';
UPDATE "Released"."People" USING TIMESTAMP 11 AND TTL 86398 SET original_ttl = 86400 WHERE key = 0x616e6e AND column1 = 'pass';
UPDATE "Released"."People" USING TIMESTAMP 1798709649661000 SET index_term = 0x3ef58b653e3de17e4f736c6f WHERE key = 0x6379 AND column1 = 'town';
UPDATE "Released"."People" USING TIMESTAMP 13 SET index_term = 0x6ba13f665c4ada5b0000000264 WHERE key = 0x626f AND column1 = 'price';
UPDATE "Released"."People" USING TIMESTAMP 12 SET index_term = 0x3ef58b653e3de17e526f6d65 WHERE key = 0x626f AND column1 = 'town';
UPDATE "Released"."People" USING TIMESTAMP 10 SET index_term = 0x3ef58b653e3de17e4f736c6f WHERE key = 0x616e6e AND column1 = 'town';
UPDATE "Released"."People" USING TIMESTAMP 1798709649661000 AND TTL 3598 SET cas_version = -2142714765367676823 WHERE key = 0x6379;
UPDATE "Released"."People" USING TIMESTAMP 1798709649684000 AND TTL 3598 SET cas_version = -529047206152652342 WHERE key = 0x676f6e65;
UPDATE "Released"."Series" USING TIMESTAMP 2 SET value = 0x7632 WHERE key = 0x73 AND column1 = 0x000800000000000000020000016100;
UPDATE "Released"."Series" USING TIMESTAMP 1 SET value = 0x7631 WHERE key = 0x73 AND column1 = 0x000800000000000000010000016100;
UPDATE "Released"."Supers" USING TIMESTAMP 5 SET value = 0x48696768 WHERE key = 0x6b AND column1 = 'home' AND column2 = 'street';
UPDATE "Released"."Supers" USING TIMESTAMP 6 SET value = 0x4c6f77 WHERE key = 0x6b AND column1 = 'work' AND column2 = 'street';
UPDATE "Released"."Hits" SET value = value + 42 WHERE key = 0x70616765 AND column1 = 'views';
