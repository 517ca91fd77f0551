package org.thriftstore.legacy.history;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.thriftstore.legacy.commitlog.CommitLog;
import org.thriftstore.legacy.commitlog.LoggedUpdate;
import org.thriftstore.legacy.commitlog.TableRef;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.schema.SystemLayouts;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.tool.client.ThriftClient;

/**
 * A logged batch of which a kill left only the record. Cassandra applies such a one a minute after
 * its start, so it has a table of its own that is not compared.
 */
final class LastBatch {
  private LastBatch() {}

  static void write(ThriftClient client) {
    query(client, "CREATE TABLE batched (k int PRIMARY KEY, v set<int>)");
    query(
        client,
        "BEGIN BATCH INSERT INTO batched (k, v) VALUES (1, {1}); UPDATE batched SET v = v + {2} WHERE k = 2 APPLY BATCH");
  }

  /** Wipes the log after the last batch's record. */
  static void cutShort(Path log) throws IOException {
    Map<TableRef, OldTable> batchLogs =
        Maps.transformValues(
            Maps.uniqueIndex(SystemLayouts.BATCH_LOGS, it -> new TableRef.Identified(it.id())),
            it -> new OldTable(it, Partitioners.BYTE_ORDERED, ReleaseLine.V3));
    List<LoggedUpdate> records = new ArrayList<>();
    List<Path> segments = CommitLog.of(OpenFile.list(log)).files();
    CommitLog.of(segments).replay(batchLogs::get, (table, position) -> true, records::add);
    records.removeIf(it -> it.update().pieces().isEmpty());
    LoggedUpdate last = records.get(records.size() - 1);
    long from = last.position().offset();
    for (Path segment : segments.subList(segments.indexOf(last.update().file()), segments.size())) {
      try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
        file.seek(from);
        file.write(new byte[(int) (file.length() - from)]);
      }
      from = 0;
    }
  }

  static void assertWhole(ThriftClient client) {
    assertEquals(2, query(client, "SELECT v FROM batched").rows().size());
  }

  private static CqlResult query(ThriftClient client, String statement) {
    return client.call(
        new ModernCall.ExecuteCql3Query(
            Bytes.utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
  }
}
