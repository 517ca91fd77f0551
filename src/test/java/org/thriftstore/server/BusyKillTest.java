package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.store.Threads;
import org.thriftstore.store.mapdb.StoreFiles;
import org.thriftstore.store.mapdb.file.block.StoredChunks;
import org.thriftstore.tool.bench.Prose;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.ThriftClient;

/** Kills the real server in a rush of text, when its log is mapped and its files are of phrases. */
class BusyKillTest {
  private static final int WRITERS = 8;
  private static final int VALUE_BYTES = 1000;
  private static final int MAX_ROWS_PER_ROUND = 100_000;
  private static final Bytes NAME = Bytes.utf8("text");
  private static final ColumnParent ROWS = new ColumnParent("Rows");
  private static final String CONFIGURATION =
      """
      <Storage>
        <Keyspaces><Keyspace Name="Kills"><ColumnFamily Name="Rows"/></Keyspace></Keyspaces>
        <CommitLogSync>periodic</CommitLogSync>
        <CommitLogSyncPeriodInMS>10000</CommitLogSyncPeriodInMS>
        <MemtableTotalSpaceInMB>8</MemtableTotalSpaceInMB>
      </Storage>
      """;

  @TempDir Path directory;
  private final Prose prose = new Prose(VALUE_BYTES);
  private final int[] acknowledged = new int[WRITERS];

  @Test
  void everyAcknowledgedWriteSurvivesAKill() throws Exception {
    killRepeatedly(2);
  }

  @Tag("soak")
  @Test
  void everyAcknowledgedWriteSurvivesThirtyKills() throws Exception {
    killRepeatedly(30);
  }

  private void killRepeatedly(int kills) throws Exception {
    Random random = new Random(1);
    try (ChildServer server = ChildServer.start(directory, CONFIGURATION)) {
      for (int round = 0; round < kills; round++) {
        int rowsBeforeKill = 8000 + random.nextInt(8000);
        server.killAmid(
            WRITERS, rowsBeforeKill, (writer, rows) -> writeUntilKilled(server, writer, rows));
        server.start();
      }
      Threads.run(WRITERS, writer -> check(server, writer));
      server.kill();
      int phraseFiles = 0;
      for (Path summary : StoreFiles.endingIn(server.dataDirectory(), ".summary")) {
        phraseFiles += StoredChunks.hasPhrases(summary) ? 1 : 0;
      }
      assertTrue(phraseFiles > 0);
      System.out.printf(
          "%d kills: all %d acknowledged writes found%n", kills, Arrays.stream(acknowledged).sum());
    }
  }

  private void writeUntilKilled(ChildServer server, int writer, Semaphore rows) {
    try (ThriftClient client = connect(server)) {
      for (int i = 0; i < MAX_ROWS_PER_ROUND; i++) {
        int row = acknowledged[writer] * WRITERS + writer;
        client.call(new ModernCall.Insert(Bytes.ofInt(row), ROWS, columnOf(row), ONE));
        acknowledged[writer]++;
        rows.release();
      }
    } catch (ConnectionException killed) {
      // The next round writes that row again.
    }
  }

  private void check(ChildServer server, int writer) {
    try (ThriftClient client = connect(server)) {
      for (int row = writer; row < acknowledged[writer] * WRITERS; row += WRITERS) {
        ColumnPath path = new ColumnPath("Rows", null, NAME);
        assertEquals(
            columnOf(row), client.call(new ModernCall.Get(Bytes.ofInt(row), path, ONE)).column());
      }
    }
  }

  private Column columnOf(int row) {
    return new Column(NAME, prose.at(row * 7919, VALUE_BYTES), row);
  }

  private static ThriftClient connect(ChildServer server) {
    ThriftClient client = server.connect();
    client.call(new ModernCall.SetKeyspace("Kills"));
    return client;
  }
}
