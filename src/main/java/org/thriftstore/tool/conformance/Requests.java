package org.thriftstore.tool.conformance;

import static org.thriftstore.model.Bytes.utf8;

import java.util.Arrays;
import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;

/** Short ways to write the parts of requests, for names and values that are text. */
public final class Requests {
  /** A read sees an earlier write at this level, whatever the keyspace's replication. */
  public static final ConsistencyLevel LEVEL = ConsistencyLevel.QUORUM;

  public static final SlicePredicate EVERYTHING = SlicePredicate.first(1000);

  private Requests() {}

  public static Column column(String name, String value, long timestamp) {
    return new Column(utf8(name), utf8(value), timestamp);
  }

  public static Mutation put(String name, String value, long timestamp) {
    return Mutation.of(column(name, value, timestamp));
  }

  public static ColumnOrSuperColumn superColumn(String name, Column... columns) {
    return ColumnOrSuperColumn.of(new SuperColumn(utf8(name), List.of(columns)));
  }

  public static SlicePredicate named(String... names) {
    return SlicePredicate.names(Arrays.stream(names).map(Bytes::utf8).toList());
  }
}
