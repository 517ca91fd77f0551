package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.Omission;
import org.thriftstore.protocol.thrift.modern.KsDefs;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.client.ServerSchema;
import org.thriftstore.tool.transfer.TableSelection;

/** Reads a server's schema, in the same form for both generations. */
public record RemoteSchema(Remote server) {
  private static final Duration AGREEMENT_PAUSE = Duration.ofMillis(200);

  /**
   * The selected keyspaces, with their selected tables.
   *
   * @param leftOut is told each part of them, or of the server, that a transfer passes over
   * @throws OperatorException if a selected name is not there, or a selected table cannot be read
   */
  public List<Keyspace> read(TableSelection selection, Consumer<String> leftOut) {
    List<String> names = keyspaceNames();
    List<Keyspace> keyspaces = new ArrayList<>();
    for (String name : names.stream().filter(selection::includesKeyspace).toList()) {
      FoundSchema found = readKeyspace(name);
      for (Omission omission : found.omissions()) {
        if (omission.kind() != Omission.Kind.TABLE) {
          leftOut.accept("Left out: " + omission);
        } else if (selection.includes(name, omission.name())) {
          throw new OperatorException(
              "%s of %s cannot be read, because %s. To go on without it, add --exclude %1$s"
                  .formatted(omission.qualifiedName(), server, omission.reason()));
        }
      }
      keyspaces.add(selection.narrow(requireNonNull(found.keyspaces().get(name))));
    }
    selection.requireAllFound(keyspaces, server.toString());
    server
        .user()
        .filter(user -> selection.only().isEmpty())
        .ifPresent(user -> tellOfLogins(user, names, leftOut));
    return keyspaces;
  }

  /** Throws unless all nodes that are up come to have one schema within that time. */
  public void awaitAgreement(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!server.isClassic() && versionCount() > 1) {
      if (System.nanoTime() - deadline >= 0) {
        throw new OperatorException("The nodes of " + server + " do not agree on the schema");
      }
      Uninterruptibles.sleepUninterruptibly(AGREEMENT_PAUSE);
    }
  }

  private long versionCount() {
    return server
        .retrying(null, it -> it.call(new ModernCall.DescribeSchemaVersions()))
        .keySet()
        .stream()
        .filter(version -> !version.equals("UNREACHABLE"))
        .count();
  }

  /** Like {@link #read}, but what is excluded must exist too. */
  public List<Keyspace> readToMove(TableSelection selection, Consumer<String> leftOut) {
    selection.requireExcluded(this::has, server.toString());
    return read(selection, leftOut);
  }

  /** No server says whether it has hidden a keyspace. */
  private void tellOfLogins(String user, List<String> keyspaces, Consumer<String> leftOut) {
    List<String> shown = keyspaces.stream().filter(it -> !FoundSchema.isSystem(it)).toList();
    leftOut.accept(
        "Left out: any keyspace or column family that the login %s cannot see. %s shows it %s"
            .formatted(
                user,
                server,
                shown.isEmpty() ? "no keyspace" : "only " + String.join(", ", shown)));
    List<String> users = userNames();
    leftOut.accept(
        "Left out: the users of %s%s, with their passwords and permissions"
            .formatted(
                server, users.isEmpty() ? "" : " (among them " + String.join(", ", users) + ")"));
  }

  private List<String> userNames() {
    try {
      return server.isClassic()
          ? List.of()
          : server.runCql(null, "LIST USERS").stream()
              .map(row -> requireNonNullElse(row.columns().get(0).value(), Bytes.EMPTY).toUtf8())
              .sorted()
              .toList();
    } catch (ThriftException e) {
      return List.of(); // It keeps them in a file, or does not show them to this user.
    }
  }

  private boolean has(String name) {
    List<String> parts = Splitter.on('.').limit(2).splitToList(name);
    // An excluded keyspace is not entered, since the user may have no access to it.
    boolean isListed = keyspaceNames().contains(parts.get(0));
    if (!isListed || parts.size() == 1) {
      return isListed;
    }
    FoundSchema found = readKeyspace(parts.get(0));
    return TableSelection.isIn(found.keyspaces().values(), name)
        || found.omissions().stream().anyMatch(it -> it.qualifiedName().equals(name));
  }

  public Optional<Keyspace> find(String keyspace) {
    return keyspaceNames().contains(keyspace)
        ? Optional.ofNullable(readKeyspace(keyspace).keyspaces().get(keyspace))
        : Optional.empty();
  }

  /** Throws if the server lacks that table, or hides it. */
  public Table table(String keyspace, String name) {
    TableSelection wanted = new TableSelection(List.of(keyspace + "." + name), List.of());
    return requireNonNull(read(wanted, note -> {}).get(0).tables().get(name));
  }

  /** Whether a read may merge the answers of several replicas. The classic API does not say. */
  boolean isReplicated(String keyspace) {
    if (server.isClassic()) {
      return true;
    }
    Integer factor =
        KsDefs.describe(KsDefs.settingsOf(describe(keyspace), null)).replicationFactor();
    return factor == null || factor > 1;
  }

  private List<String> keyspaceNames() {
    List<String> names =
        server.retrying(
            null,
            client ->
                server.isClassic()
                    ? client.call(new ClassicCall.GetStringListProperty("keyspaces"))
                    : client.call(new ModernCall.DescribeKeyspaces()).stream()
                        .map(KsDef::name)
                        .toList());
    return names.stream().sorted().toList();
  }

  KsDef describe(String keyspace) {
    return server.retrying(keyspace, it -> it.call(new ModernCall.DescribeKeyspace(keyspace)));
  }

  private FoundSchema readKeyspace(String name) {
    if (!server.isClassic()) {
      KsDef described = describe(name);
      return server.retrying(name, client -> ServerSchema.read(client, described));
    }
    // The classic API tells neither a keyspace's replication nor any validator.
    Map<String, Map<String, String>> described =
        server.retrying(name, client -> client.call(new ClassicCall.DescribeKeyspace(name)));
    Map<String, Table> tables = new HashMap<>();
    described.forEach(
        (table, fields) ->
            tables.put(
                table,
                CfDefs.toTable(
                    CfDef.of(name, table)
                        .with("column_type", fields.get("Type"))
                        .with("comparator_type", fields.get("CompareWith"))
                        .with("subcomparator_type", fields.get("CompareSubcolumnsWith")))));
    Keyspace keyspace = KsDefs.settingsOf(KsDef.simple(name, 1, List.of()), null);
    return new FoundSchema(Map.of(name, keyspace.withTables(tables)), List.of());
  }
}
