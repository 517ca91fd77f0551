package org.thriftstore.tool.conformance;

import static org.thriftstore.tool.conformance.cases.Expect.expectSoon;

import com.google.common.collect.Lists;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/**
 * The only keyspace that the suite touches. One that exists is used only if its column families are
 * exactly the suite's, and is dropped only by the run that made it.
 */
public final class SuiteKeyspace implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("\\w{1,48}");
  private static final Pattern SCRATCH_NAME = Pattern.compile("scratch_[0-9a-f]{12}_\\d+");

  private final ThriftEndpoint server;
  private final String name;
  private final boolean madeByThisRun;
  private final String runId = HexFormat.of().toHexDigits(new SecureRandom().nextLong(), 12);
  private final AtomicInteger namesGiven = new AtomicInteger();

  private SuiteKeyspace(ThriftEndpoint server, String name, boolean madeByThisRun) {
    this.server = server;
    this.name = name;
    this.madeByThisRun = madeByThisRun;
  }

  /** Makes the keyspace or finds it. If it can do neither, it says why and has changed nothing. */
  static SuiteKeyspace claim(ThriftEndpoint server, String name) {
    requireValid(name);
    boolean modern = server.speaks(Generation.MODERN);
    try (ThriftClient client = modern ? server.connect() : server.connect(name)) {
      Set<String> tables = modern ? modernFamilies(client, name) : classicFamilies(client, name);
      if (tables != null) {
        requireOwn(name, tables);
      } else if (modern) {
        List<CfDef> definitions =
            Lists.transform(SuiteTable.PERMANENT, table -> table.definition(name));
        client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(name, 1, definitions)));
        awaitAgreement(client);
      } else {
        throw new OperatorException(
            "The server has no keyspace "
                + name
                + ", and its API cannot make one. Add what --print-keyspace prints to its storage-conf.xml, and restart it");
      }
      return new SuiteKeyspace(server, name, tables == null);
    } catch (ThriftException | Verdict e) {
      throw new OperatorException("Cannot set up keyspace " + name + ": " + e.getMessage(), e);
    }
  }

  /** The element that declares the keyspace in a storage-conf.xml. */
  static String definition(String name) {
    requireValid(name);
    StringBuilder tables = new StringBuilder();
    for (SuiteTable table : SuiteTable.PERMANENT) {
      DataType subcomparator = table.subcomparator();
      tables.append(
          "  <ColumnFamily Name=\"%s\" CompareWith=\"%s\"%s/>\n"
              .formatted(
                  table.name(),
                  table.comparator().shortName(),
                  subcomparator == null
                      ? ""
                      : " ColumnType=\"Super\" CompareSubcolumnsWith=\""
                          + subcomparator.shortName()
                          + "\""));
    }
    return """
        <Keyspace Name="%s">
        %s  <ReplicaPlacementStrategy>org.apache.cassandra.locator.RackUnawareStrategy</ReplicaPlacementStrategy>
          <ReplicationFactor>1</ReplicationFactor>
          <EndPointSnitch>org.apache.cassandra.locator.EndPointSnitch</EndPointSnitch>
        </Keyspace>
        """
        .formatted(name, tables);
  }

  private static void requireValid(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new OperatorException("A keyspace's name is 1 to 48 letters, digits and underscores");
    }
  }

  private static void requireOwn(String name, Set<String> tables) {
    Set<String> own =
        SuiteTable.PERMANENT.stream()
            .map(table -> signature(table.definition(name)))
            .collect(Collectors.toSet());
    if (!own.equals(tables)) {
      throw new OperatorException(
          "Keyspace "
              + name
              + " exists with a definition that is not the suite's, so it was left alone. Choose another name with --keyspace");
    }
  }

  private static @Nullable Set<String> modernFamilies(ThriftClient client, String name) {
    for (KsDef keyspace : client.call(new ModernCall.DescribeKeyspaces())) {
      if (keyspace.name().equals(name)) {
        // A run that was killed may have left tables of its own.
        return keyspace.cfDefs().stream()
            .filter(table -> !SCRATCH_NAME.matcher(table.name()).matches())
            .map(SuiteKeyspace::signature)
            .collect(Collectors.toSet());
      }
    }
    return null;
  }

  private static @Nullable Set<String> classicFamilies(ThriftClient client, String name) {
    // Cassandra 0.6 answers describe_keyspace of an unknown name with an internal error.
    if (!client.call(new ClassicCall.GetStringListProperty("keyspaces")).contains(name)) {
      return null;
    }
    Set<String> tables = new HashSet<>();
    client
        .call(new ClassicCall.DescribeKeyspace(name))
        .forEach(
            (table, settings) ->
                tables.add(
                    signature(
                        table,
                        settings.get("Type"),
                        settings.get("CompareWith"),
                        settings.get("CompareSubcolumnsWith"))));
    return tables;
  }

  private static String signature(CfDef table) {
    return signature(
        table.name(), table.columnType(), table.comparatorType(), table.subcomparatorType());
  }

  private static String signature(
      String table,
      @Nullable String type,
      @Nullable String comparator,
      @Nullable String subcomparator) {
    return table + " " + comparator + ("Super".equals(type) ? " " + subcomparator : "");
  }

  /** Waits until every live node of a cluster has the last schema change. */
  static void awaitAgreement(ThriftClient client) {
    expectSoon(1, () -> liveVersions(client.call(new ModernCall.DescribeSchemaVersions())));
  }

  public static int liveVersions(Map<String, List<String>> hostsByVersion) {
    return hostsByVersion.size() - (hostsByVersion.containsKey("UNREACHABLE") ? 1 : 0);
  }

  String name() {
    return name;
  }

  String newName() {
    return "scratch_" + runId + "_" + namesGiven.incrementAndGet();
  }

  /** Drops the tables that a check made, unless they will go with the keyspace. */
  void dropTables(Collection<ModernCall<?>> drops) {
    if (madeByThisRun || drops.isEmpty()) {
      return;
    }
    try (ThriftClient client = server.connect(name)) {
      for (ModernCall<?> drop : drops) {
        client.call(drop);
        awaitAgreement(client);
      }
    }
  }

  @Override
  public void close() {
    if (madeByThisRun) {
      try (ThriftClient client = server.connect()) {
        client.call(new ModernCall.SystemDropKeyspace(name));
      } catch (ThriftException e) {
        throw new OperatorException("Cannot drop keyspace " + name + ": " + e.getMessage(), e);
      }
    }
  }
}
