package org.thriftstore.server.mirror;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.db.Database;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.Server;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.server.mirror.state.MirrorSettings;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.rows.StoreRows;

/** A mirror in this JVM, whose old cluster is another server behind a {@link Cable}. */
final class MirrorRig implements AutoCloseable {
  static final String XML = "<Storage><CommitLogSync>periodic</CommitLogSync></Storage>";

  final TestServer old;
  final Cable cable;
  final MirrorDesk desk;
  String xml = XML;
  ClientOptions options = ClientOptions.DEFAULT;
  List<String> excluded = List.of();
  int columnsPerSecond = 1_000_000;
  Server server;

  private final Path directory;

  MirrorRig(Path directory, TestServer old) throws IOException {
    this.directory = directory;
    this.old = old;
    cable = new Cable(old.address());
    desk = new MirrorDesk(directory.resolve("mirror"));
  }

  Configuration configuration(Path data) {
    return ConfigurationFile.of("mirror.xml", directory, xml.getBytes(StandardCharsets.UTF_8))
        .read(new Overrides().dataDirectory(data).thriftPort(0).nativePort(0).httpPort(0));
  }

  void start() {
    MirrorSettings settings =
        new MirrorSettings(
            List.of(cable.address()),
            options,
            desk.directory(),
            new TableSelection(List.of(), excluded),
            ConsistencyLevel.ALL,
            columnsPerSecond,
            Duration.ofMillis(200));
    server = Server.start(configuration(desk.directory()), settings, Clock.systemUTC());
  }

  Shop connect() {
    return new Shop(server.thriftAddress());
  }

  /** Compares every cell of the two stores, once nothing is in doubt. */
  void assertEqual() {
    desk.await(it -> it.figures().isSafe() && it.figures().rowsInDoubt() == 0);
    MirrorDesk.awaitUntil(
        "equal stores", () -> cellsOf(old.database()).equals(cellsOf(server.database())));
  }

  static Map<String, List<String>> cellsOf(Database database) {
    Map<String, List<String>> tables = new TreeMap<>();
    for (Table table : database.catalog().storedTables()) {
      List<String> cells = new ArrayList<>();
      new StoreRows(database.store(), table, Consistency.ONE)
          .forEachCell(
              PlacedCell.Place.START,
              it ->
                  cells.add(
                      "%s %s %s %s %s"
                          .formatted(
                              it.key(),
                              it.cell().name(),
                              it.cell().value(),
                              table.isCounter() ? 0 : it.cell().timestamp(),
                              it.cell().expires())));
      tables.put(table.qualifiedName(), cells);
    }
    return tables;
  }

  @Override
  public void close() throws IOException {
    if (server != null) {
      server.close();
    }
    cable.close();
    old.close();
  }
}
