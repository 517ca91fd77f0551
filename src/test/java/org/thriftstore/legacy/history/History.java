package org.thriftstore.legacy.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Seeded writes to tables of every layout, as far as a release has them. There are few keys, names
 * and timestamps, so that versions of a cell meet in different files, and tie.
 */
final class History {
  static final String KEYSPACE = "history";

  private final Random random;
  private final ThriftHistory families;
  private final CqlHistory tables;
  private final Maintenance maintenance;
  private final ThriftClient client;

  History(long seed, PointRelease release, ThriftClient client, Maintenance maintenance) {
    this.client = client;
    this.maintenance = maintenance;
    random = new Random(seed);
    families = new ThriftHistory(random, release, client);
    tables = new CqlHistory(random, release, client);
  }

  /** The last tenth stays in the commit log, and alone deletes counters. */
  void write(int steps) {
    client.call(
        new ModernCall.SystemAddKeyspace(KsDef.simple(KEYSPACE, 1, families.definitions())));
    client.call(new ModernCall.SetKeyspace(KEYSPACE));
    tables.create();
    List<String> all = new ArrayList<>(families.names());
    all.addAll(tables.names());
    for (int step = 0; step < steps; step++) {
      boolean ending = step >= steps - steps / 10;
      if (random.nextBoolean() || tables.names().isEmpty()) {
        families.write(ending);
      } else {
        tables.write(ending);
      }
      String table = all.get(random.nextInt(all.size()));
      int chance = random.nextInt(steps);
      if (chance < 50) {
        maintenance.flush(KEYSPACE, table);
      } else if (chance < 60) {
        maintenance.compact(KEYSPACE, table);
      } else if (step % (steps / 4) == steps / 8 && !ending) {
        truncate(table);
      }
      if (step % (steps / 5) == steps / 6 && !tables.names().isEmpty()) {
        tables.dropOrAddColumn();
      }
      if (step == steps / 2) {
        maintenance.flush(KEYSPACE);
      }
    }
  }

  private void truncate(String table) {
    // 3.x does not truncate counters over Thrift.
    if (!tables.names().isEmpty()) {
      tables.truncate(table);
    } else {
      client.call(new ModernCall.Truncate(table));
    }
  }

  /** Everything that a server holds of it, as lines of text by table. */
  Map<String, List<String>> answersOf(ThriftClient server) {
    server.call(new ModernCall.SetKeyspace(KEYSPACE));
    Map<String, List<String>> answers = new TreeMap<>();
    families.names().forEach(name -> answers.put(name, families.answersOf(server, name)));
    tables.names().forEach(name -> answers.put(name, tables.answersOf(server, name)));
    return answers;
  }
}
