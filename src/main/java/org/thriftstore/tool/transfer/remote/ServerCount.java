package org.thriftstore.tool.transfer.remote;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.Token;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.transfer.Expiry;

/**
 * Has a server count a table's columns itself. It shares nothing with the reading of cells: rows
 * are listed by token where the server allows that, and each is counted by get_count's family of
 * calls. Some releases count too few, but none too many.
 */
public record ServerCount(Remote server, Table table) {
  private static final int PAGE_ROWS = 199;

  /** A row with half as many is counted alone, by the one call that the server pages. */
  private static final int MAX_COUNTED_TOGETHER = 1000;

  /** The columns, or in a super column family the super columns, of all rows. */
  public long columns() {
    Partitioner partitioner = server.hasCql() ? server.partitioner() : null;
    long total = 0;
    List<Bytes> keys = keysAfter(Bytes.EMPTY, partitioner);
    while (!keys.isEmpty()) {
      total += server.isClassic() ? keys.stream().mapToLong(this::count).sum() : count(keys);
      keys = keysAfter(keys.get(keys.size() - 1), partitioner);
    }
    return total;
  }

  private List<Bytes> keysAfter(Bytes last, @Nullable Partitioner partitioner) {
    KeyRange range = KeyRange.keys(last, Bytes.EMPTY, PAGE_ROWS);
    if (partitioner != null) {
      range =
          KeyRange.tokens(
              partitioner.format(partitioner.tokenOf(last)),
              partitioner.format(Token.MINIMUM),
              PAGE_ROWS);
    }
    // A first column may be a huge super column, but only 1.2 to 2.2 are known to list rows
    // without.
    SlicePredicate columns = RowSurvey.first(server.hasCql() && !server.isCassandra3() ? 0 : 1);
    return new SliceReader(server, table, Expiry.asking(Clock.systemUTC()))
        .measureRange(range, columns).parts().stream()
            .map(part -> part.key)
            .filter(key -> !key.equals(last))
            .toList();
  }

  private long count(List<Bytes> keys) {
    Map<Bytes, Integer> counts =
        call(
            new ModernCall.MultigetCount(
                keys,
                new ColumnParent(table.name()),
                SlicePredicate.first(MAX_COUNTED_TOGETHER),
                server.level()));
    return counts.entrySet().stream()
        .mapToLong(
            row ->
                row.getValue() < MAX_COUNTED_TOGETHER / 2
                    ? row.getValue()
                    : Math.max(row.getValue(), count(row.getKey())))
        .sum();
  }

  private int count(Bytes key) {
    ColumnParent parent = new ColumnParent(table.name());
    return call(
        server.isClassic()
            ? new ClassicCall.GetCount(table.keyspace(), key, parent, server.level())
            : new ModernCall.GetCount(
                key, parent, SlicePredicate.first(Integer.MAX_VALUE), server.level()));
  }

  private <R> R call(Call<R> call) {
    return server.retrying(table.keyspace(), client -> client.call(call));
  }
}
