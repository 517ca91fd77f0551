package org.thriftstore.db.system;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.thriftstore.db.Session;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.StoreStatistics;

/** {@code system.size_estimates}, by which Hadoop and Spark choose the size of their splits. */
final class SizeTable {
  private SizeTable() {}

  static SystemTable definition() {
    return SystemTable.named("size_estimates", "The size of each table that the user may read")
        .key(Types.UTF8, "keyspace_name")
        .clustering(Types.UTF8, "table_name", "range_start", "range_end")
        .columns(Types.LONG, "mean_partition_size", "partitions_count")
        .filledBy(SizeTable::estimates);
  }

  /** One range, from the least token round to itself, is the whole ring. */
  private static void estimates(Session session, Rows rows) {
    StoreStatistics statistics = session.database().store().statistics();
    if (statistics == null) {
      return;
    }
    String least = session.database().partitioner().format(Token.MINIMUM);
    Set<List<String>> readable =
        session.readableTables().stream()
            .map(table -> List.of(table.keyspace(), table.name()))
            .collect(Collectors.toSet());
    for (StoreStatistics.TableStatistics table : statistics.tables()) {
      if (readable.contains(List.of(table.keyspace(), table.name()))) {
        long count = table.estimatedRows();
        long bytes = table.diskBytes() + table.memtableBytes();
        rows.add(table.keyspace(), table.name(), least, least)
            .set("partitions_count", count)
            .set("mean_partition_size", count == 0 ? 0 : Math.max(1, bytes / count));
      }
    }
  }
}
