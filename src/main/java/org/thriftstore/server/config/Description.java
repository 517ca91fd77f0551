package org.thriftstore.server.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.net.Limits;

/** A configuration as it was understood, for people to read. It holds no secret. */
public final class Description {
  private final List<String> lines = new ArrayList<>();

  private Description() {}

  public static List<String> of(Configuration configuration) {
    Description description = new Description();
    description.lines.add("Settings of " + configuration.source());
    description.addNode(configuration);
    description.addEngine(configuration.engine());
    description.addLimits(configuration.limits());
    configuration.keyspaces().forEach(description::addKeyspace);
    if (!configuration.unused().isEmpty()) {
      description.addHeading("Without effect");
      configuration.unused().forEach(unused -> description.lines.add("  " + unused.describe()));
    }
    return List.copyOf(description.lines);
  }

  private void addNode(Configuration file) {
    Ports ports = file.ports();
    List<String> advertised = file.node().advertisedAddresses();
    add("Cluster name", file.node().clusterName());
    add(
        "Partitioner",
        file.partitioner() != null
            ? file.partitioner().className()
            : file.engine() instanceof Engine.Embedded ? "RandomPartitioner" : "the cluster's");
    add("Thrift", endpoint(ports.address(), ports.thriftPort()));
    add("Native protocol", endpoint(ports.address(), ports.nativePort()));
    add("Status page", endpoint(ports.httpAddress(), ports.httpPort()));
    add(
        "Ring answers name",
        advertised.isEmpty()
            ? "the address that a client connected to"
            : String.join(", ", advertised));
    add("describe_version", Objects.toString(file.thriftApiVersion(), "suits each client"));
    add("TLS", Objects.toString(file.tls(), "off"));
    add("Logins", Objects.toString(file.logins(), "not required"));
    long slowMillis = file.slowCallThreshold().toMillis();
    add("Slow calls", slowMillis == 0 ? "not logged" : "logged from " + slowMillis + " ms");
  }

  private void addEngine(Engine engine) {
    if (engine instanceof Engine.Embedded embedded) {
      embedded.dataDirectories().forEach(path -> add("Data directory", path.toAbsolutePath()));
      add(
          "Commit log",
          embedded.commitLogDirectory() == null
              ? "in the data directory"
              : embedded.commitLogDirectory().toAbsolutePath());
      add(
          "Commit log sync",
          embedded.syncPeriod() == null
              ? "batch, before each reply"
              : "periodic, every " + embedded.syncPeriod().toMillis() + " ms");
      add(
          "Memtables",
          embedded.memtableBytes() == null ? "suit the heap" : megabytes(embedded.memtableBytes()));
      add("Auto snapshot", embedded.autoSnapshot() ? "before a truncate or a drop" : "off");
      add(
          "  kept",
          embedded.snapshotLifetime() == null
              ? "until it is cleared"
              : "for " + embedded.snapshotLifetime().toHours() + " hours");
    } else if (engine instanceof Engine.Cluster cluster) {
      add("Data", cluster);
      add("Data centre", Objects.toString(cluster.dataCenter(), "that of the contact points"));
      add("Cluster login", Objects.toString(cluster.user(), "none"));
      add("Cluster TLS", cluster.tls() ? Objects.toString(cluster.truststore(), "on") : "off");
    }
  }

  private void addLimits(ClientLimits limits) {
    Limits network = limits.network();
    CqlLimits cql = limits.cql();
    addHeading("Limits");
    add(
        "Request",
        megabytes(network.maxRequestBytes()) + ", nested " + network.maxNesting() + " deep");
    add("Reply", megabytes(network.maxReplyBytes()));
    add(
        "Connections",
        network.maxConnections() + ", holding " + megabytes(network.memoryBytes()) + " in all");
    add("Stall", network.stallTimeout().toMillis() + " ms");
    add("Type", "nested " + limits.maxTypeDepth() + " deep");
    add(
        "CQL statement",
        "%s, %d tokens, nested %d deep"
            .formatted(
                megabytes(cql.maxStatementBytes()), cql.maxStatementTokens(), cql.maxNesting()));
    add("CQL result", megabytes(cql.maxResultBytes()));
    add("Prepared statements", megabytes(cql.preparedCacheBytes()));
  }

  private void addKeyspace(Keyspace keyspace) {
    String strategy = keyspace.strategyClass().replace("org.apache.cassandra.locator.", "");
    addHeading(
        "Keyspace %s: %s %s".formatted(keyspace.name(), strategy, keyspace.strategyOptions()));
    for (Table table : keyspace.tables().values()) {
      add(table.name(), summary(table));
      for (DeclaredColumn column : table.columns()) {
        DataType nameType =
            table.isSuper() ? table.comparator().components().get(1) : table.comparator();
        String name =
            nameType.equals(Types.BYTES) ? column.name().toUtf8() : nameType.format(column.name());
        add(
            "  column " + name,
            column.type().shortName() + (column.index() == null ? "" : ", indexed"));
      }
    }
  }

  private static String summary(Table table) {
    List<String> parts = new ArrayList<>();
    if (table.isSuper()) {
      List<DataType> comparators = table.comparator().components();
      parts.add("Super, sorted by " + comparators.get(0).shortName());
      parts.add("subcolumns by " + comparators.get(1).shortName());
    } else {
      parts.add("Standard, sorted by " + table.comparator().shortName());
    }
    if (!table.keyType().equals(Types.BYTES)) {
      parts.add("keys " + table.keyType().shortName());
    }
    if (!table.defaultValueType().equals(Types.BYTES)) {
      parts.add("values " + table.defaultValueType().shortName());
    }
    if (table.defaultTtlSeconds() != 0) {
      parts.add("time to live " + table.defaultTtlSeconds() + " s");
    }
    if (table.gcGraceSeconds() != Table.DEFAULT_GC_GRACE_SECONDS) {
      parts.add("gc grace " + table.gcGraceSeconds() + " s");
    }
    return String.join(", ", parts);
  }

  private static String endpoint(String host, @Nullable Integer port) {
    return port == null ? "off" : host + ", port " + port;
  }

  private static String megabytes(long bytes) {
    return (bytes >> 20) + " MB";
  }

  private void addHeading(String heading) {
    lines.add("");
    lines.add(heading);
  }

  private void add(String name, Object value) {
    lines.add("  %-20s %s".formatted(name, value));
  }
}
