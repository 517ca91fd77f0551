package org.thriftstore.server.mirror.calls;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.server.mirror.state.RowId;

/** The tables and rows that Thrift's data calls name. */
final class ThriftTargets {
  private ThriftTargets() {}

  /** Null if it is no write. */
  static @Nullable List<RowId> written(Call<?> call, String keyspace) {
    if (call instanceof ModernCall.Insert it) {
      return row(keyspace, it.columnParent().columnFamily(), it.key());
    } else if (call instanceof ModernCall.BatchMutate it) {
      return rows(keyspace, it.mutationMap());
    } else if (call instanceof ModernCall.AtomicBatchMutate it) {
      return rows(keyspace, it.mutationMap());
    } else if (call instanceof ModernCall.Add it) {
      return row(keyspace, it.columnParent().columnFamily(), it.key());
    } else if (call instanceof ModernCall.Remove it) {
      return row(keyspace, it.columnPath().columnFamily(), it.key());
    } else if (call instanceof ModernCall.RemoveCounter it) {
      return row(keyspace, it.path().columnFamily(), it.key());
    } else if (call instanceof ModernCall.Cas it) {
      return row(keyspace, it.columnFamily(), it.key());
    } else if (call instanceof ClassicCall.Insert it) {
      return row(it.keyspace(), it.columnPath().columnFamily(), it.key());
    } else if (call instanceof ClassicCall.Remove it) {
      return row(it.keyspace(), it.columnPath().columnFamily(), it.key());
    } else if (call instanceof ClassicCall.BatchMutate it) {
      return rows(it.keyspace(), it.mutationMap());
    } else if (call instanceof ClassicCall.BatchInsert it) {
      return rows(it.keyspace(), Map.of(it.key(), it.cfmap()));
    }
    return null;
  }

  private static List<RowId> row(String keyspace, String table, Bytes key) {
    return List.of(new RowId(keyspace + "." + table, key));
  }

  private static List<RowId> rows(String keyspace, Map<Bytes, ? extends Map<String, ?>> batch) {
    List<RowId> rows = new ArrayList<>();
    batch.forEach(
        (key, tables) -> tables.keySet().forEach(it -> rows.addAll(row(keyspace, it, key))));
    return rows;
  }

  /** Null if it asks for no keyspace's ring. */
  static @Nullable String ringKeyspace(Call<?> call) {
    if (call instanceof ModernCall.DescribeRing it) {
      return it.keyspace();
    } else if (call instanceof ModernCall.DescribeLocalRing it) {
      return it.keyspace();
    }
    return call instanceof ClassicCall.DescribeRing it ? it.keyspace() : null;
  }

  /** The qualified name of the table that it reads, or null if it is no read. */
  static @Nullable String read(Call<?> call, String keyspace) {
    if (call instanceof ClassicCall<?> classic) {
      return classicRead(classic);
    }
    String table = modernRead(call);
    return table == null ? null : keyspace + "." + table;
  }

  private static @Nullable String modernRead(Call<?> call) {
    if (call instanceof ModernCall.Get it) {
      return it.columnPath().columnFamily();
    } else if (call instanceof ModernCall.GetSlice it) {
      return it.columnParent().columnFamily();
    } else if (call instanceof ModernCall.GetCount it) {
      return it.columnParent().columnFamily();
    } else if (call instanceof ModernCall.MultigetSlice it) {
      return it.columnParent().columnFamily();
    } else if (call instanceof ModernCall.MultigetCount it) {
      return it.columnParent().columnFamily();
    } else if (call instanceof ModernCall.GetRangeSlices it) {
      return it.columnParent().columnFamily();
    } else if (call instanceof ModernCall.GetIndexedSlices it) {
      return it.columnParent().columnFamily();
    } else if (call instanceof ModernCall.GetPagedSlice it) {
      return it.columnFamily();
    } else if (call instanceof ModernCall.GetMultiSlice it && it.request().columnParent() != null) {
      return it.request().columnParent().columnFamily();
    } else if (call instanceof ModernCall.DescribeSplits it) {
      return it.cfName();
    } else if (call instanceof ModernCall.DescribeSplitsEx it) {
      return it.cfName();
    }
    return null;
  }

  private static @Nullable String classicRead(ClassicCall<?> call) {
    if (call instanceof ClassicCall.Get it) {
      return it.keyspace() + "." + it.columnPath().columnFamily();
    } else if (call instanceof ClassicCall.Multiget it) {
      return it.keyspace() + "." + it.columnPath().columnFamily();
    } else if (call instanceof ClassicCall.GetSlice it) {
      return it.keyspace() + "." + it.columnParent().columnFamily();
    } else if (call instanceof ClassicCall.MultigetSlice it) {
      return it.keyspace() + "." + it.columnParent().columnFamily();
    } else if (call instanceof ClassicCall.GetCount it) {
      return it.keyspace() + "." + it.columnParent().columnFamily();
    } else if (call instanceof ClassicCall.GetRangeSlice it) {
      return it.keyspace() + "." + it.columnParent().columnFamily();
    } else if (call instanceof ClassicCall.GetRangeSlices it) {
      return it.keyspace() + "." + it.columnParent().columnFamily();
    } else if (call instanceof ClassicCall.GetKeyRange it) {
      return it.keyspace() + "." + it.columnFamily();
    }
    return null;
  }
}
