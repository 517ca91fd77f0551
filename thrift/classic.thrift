// The API of Cassandra 0.6, with 0.5's get_key_range. Every data call names its keyspace, and row
// keys are strings. ThriftDefinitionTest holds the records in protocol.thrift.wire to this file.

const string VERSION = "2.2.0"

enum ConsistencyLevel {
  ZERO = 0,
  ONE = 1,
  QUORUM = 2,
  DCQUORUM = 3,
  DCQUORUMSYNC = 4,
  ALL = 5,
  ANY = 6,
}

struct Column {
  1: required binary name,
  2: required binary value,
  3: required i64 timestamp,
}

struct SuperColumn {
  1: required binary name,
  2: required list<Column> columns,
}

struct ColumnOrSuperColumn {
  1: optional Column column,
  2: optional SuperColumn super_column,
}

exception NotFoundException {}

exception InvalidRequestException {
  1: required string why,
  // Thriftstore's own: the request or its reply was too large, so that less may succeed.
  100: optional bool over_limit,
}

exception UnavailableException {}

exception TimedOutException {}

exception AuthenticationException {
  1: required string why,
}

exception AuthorizationException {
  1: required string why,
}

struct ColumnParent {
  3: required string column_family,
  4: optional binary super_column,
}

struct ColumnPath {
  3: required string column_family,
  4: optional binary super_column,
  5: optional binary column,
}

struct SliceRange {
  1: required binary start,
  2: required binary finish,
  3: required bool reversed = false,
  4: required i32 count = 100,
}

struct SlicePredicate {
  1: optional list<binary> column_names,
  2: optional SliceRange slice_range,
}

struct KeyRange {
  1: optional string start_key,
  2: optional string end_key,
  3: optional string start_token,
  4: optional string end_token,
  5: required i32 count = 100,
}

struct KeySlice {
  1: required string key,
  2: required list<ColumnOrSuperColumn> columns,
}

struct Deletion {
  1: required i64 timestamp,
  2: optional binary super_column,
  3: optional SlicePredicate predicate,
}

struct Mutation {
  1: optional ColumnOrSuperColumn column_or_supercolumn,
  2: optional Deletion deletion,
}

struct TokenRange {
  1: required string start_token,
  2: required string end_token,
  3: required list<string> endpoints,
}

struct AuthenticationRequest {
  1: required map<string, string> credentials,
}

service Cassandra {
  void login(
      1: required string keyspace,
      2: required AuthenticationRequest auth_request)
    throws (1: AuthenticationException authnx, 2: AuthorizationException authzx)

  ColumnOrSuperColumn get(
      1: required string keyspace,
      2: required string key,
      3: required ColumnPath column_path,
      4: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: NotFoundException nfe,
            3: UnavailableException ue, 4: TimedOutException te)

  list<ColumnOrSuperColumn> get_slice(
      1: required string keyspace,
      2: required string key,
      3: required ColumnParent column_parent,
      4: required SlicePredicate predicate,
      5: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  map<string, ColumnOrSuperColumn> multiget(
      1: required string keyspace,
      2: required list<string> keys,
      3: required ColumnPath column_path,
      4: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  map<string, list<ColumnOrSuperColumn>> multiget_slice(
      1: required string keyspace,
      2: required list<string> keys,
      3: required ColumnParent column_parent,
      4: required SlicePredicate predicate,
      5: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  i32 get_count(
      1: required string keyspace,
      2: required string key,
      3: required ColumnParent column_parent,
      4: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  list<KeySlice> get_range_slice(
      1: required string keyspace,
      2: required ColumnParent column_parent,
      3: required SlicePredicate predicate,
      4: required string start_key = "",
      5: required string finish_key = "",
      6: required i32 row_count = 100,
      7: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  list<KeySlice> get_range_slices(
      1: required string keyspace,
      2: required ColumnParent column_parent,
      3: required SlicePredicate predicate,
      4: required KeyRange range,
      5: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  void insert(
      1: required string keyspace,
      2: required string key,
      3: required ColumnPath column_path,
      4: required binary value,
      5: required i64 timestamp,
      6: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  void batch_insert(
      1: required string keyspace,
      2: required string key,
      3: required map<string, list<ColumnOrSuperColumn>> cfmap,
      4: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  void remove(
      1: required string keyspace,
      2: required string key,
      3: required ColumnPath column_path,
      4: required i64 timestamp,
      5: ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  void batch_mutate(
      1: required string keyspace,
      2: required map<string, map<string, list<Mutation>>> mutation_map,
      3: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)

  string get_string_property(1: required string property)

  list<string> get_string_list_property(1: required string property)

  set<string> describe_keyspaces()

  string describe_cluster_name()

  string describe_version()

  list<TokenRange> describe_ring(1: required string keyspace)
    throws (1: InvalidRequestException ire)

  string describe_partitioner()

  map<string, map<string, string>> describe_keyspace(1: required string keyspace)
    throws (1: NotFoundException nfe)

  list<string> describe_splits(
      1: required string start_token,
      2: required string end_token,
      3: required i32 keys_per_split)

  list<string> get_key_range(
      1: required string keyspace,
      2: required string column_family,
      3: required string start = "",
      4: required string finish = "",
      5: required i32 count = 100,
      6: required ConsistencyLevel consistency_level = ConsistencyLevel.ONE)
    throws (1: InvalidRequestException ire, 2: UnavailableException ue, 3: TimedOutException te)
}
