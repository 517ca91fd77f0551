package org.thriftstore.tool.transfer.remote;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.client.schema.SystemSchema;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.TableSelection;

/** Reads a server's schema, in the same form for both generations. */
public record RemoteSchema(Remote server) {
  public List<KeyspaceSchema> read(TableSelection selection) {
    List<KeyspaceSchema> keyspaces =
        keyspaceNames().stream()
            .filter(selection::includesKeyspace)
            .sorted()
            .map(name -> selection.narrow(readKeyspace(name, selection)))
            .toList();
    selection.requireAllFound(keyspaces, server.toString());
    return keyspaces;
  }

  /** Like {@link #read}, but what is excluded must exist too. */
  public List<KeyspaceSchema> readToMove(TableSelection selection) {
    selection.requireExcluded(this::has, server.toString());
    return read(selection);
  }

  private boolean has(String name) {
    List<String> parts = Splitter.on('.').limit(2).splitToList(name);
    String keyspace = parts.get(0);
    // An excluded keyspace is not entered, since the user may have no access to it.
    boolean isListed = keyspaceNames().contains(keyspace);
    if (!isListed || parts.size() == 1) {
      return isListed;
    }
    if (server.isClassic()) {
      return readClassic(keyspace).has(name);
    }
    SystemSchema schema = systemSchemaOf(describe(keyspace));
    return schema.unreadable().contains(parts.get(1))
        || schema.families().stream().anyMatch(it -> it.name().equals(parts.get(1)));
  }

  public Optional<KeyspaceSchema> find(String keyspace) {
    return keyspaceNames().contains(keyspace)
        ? Optional.of(readKeyspace(keyspace, new TableSelection(List.of(), List.of(keyspace))))
        : Optional.empty();
  }

  /** Throws if the server lacks that family, or hides it. */
  public RemoteTable family(String keyspace, String name) {
    TableSelection wanted = new TableSelection(List.of(keyspace + "." + name), List.of());
    return read(wanted).get(0).families().get(0);
  }

  private List<String> keyspaceNames() {
    return server.retrying(
        null,
        client ->
            server.isClassic()
                ? client.call(new ClassicCall.GetStringListProperty("keyspaces"))
                : client.call(new ModernCall.DescribeKeyspaces()).stream()
                    .map(KsDef::name)
                    .toList());
  }

  private KeyspaceSchema readKeyspace(String name, TableSelection mustBeReadable) {
    if (server.isClassic()) {
      return readClassic(name);
    }
    KsDef definition = describe(name);
    SystemSchema schema = systemSchemaOf(definition);
    List<String> unreadable =
        schema.unreadable().stream()
            .filter(table -> mustBeReadable.includes(name, table))
            .map(table -> name + "." + table)
            .toList();
    if (!unreadable.isEmpty()) {
      throw new OperatorException(
          "%s keeps CQL tables that its Thrift does not serve. Move them with cqlsh, and add --exclude %s"
              .formatted(server, String.join(",", unreadable)));
    }
    return new KeyspaceSchema(
        new KsDef(
            name,
            definition.strategyClass(),
            definition.strategyOptions(),
            definition.replicationFactor(),
            List.of(),
            definition.durableWrites()),
        schema.families());
  }

  private KsDef describe(String keyspace) {
    return server.retrying(keyspace, it -> it.call(new ModernCall.DescribeKeyspace(keyspace)));
  }

  private SystemSchema systemSchemaOf(KsDef keyspace) {
    return server.retrying(keyspace.name(), client -> SystemSchema.read(client, keyspace));
  }

  /** The classic API does not tell a keyspace's replication. */
  private KeyspaceSchema readClassic(String name) {
    List<RemoteTable> tables = new ArrayList<>();
    Map<String, Map<String, String>> described =
        server.retrying(name, client -> client.call(new ClassicCall.DescribeKeyspace(name)));
    new TreeMap<>(described)
        .forEach(
            (family, fields) ->
                tables.add(
                    new RemoteTable(
                        CfDef.of(name, family)
                            .with("column_type", fields.get("Type"))
                            .with("comparator_type", fields.get("CompareWith"))
                            .with("subcomparator_type", fields.get("CompareSubcolumnsWith")),
                        null)));
    return new KeyspaceSchema(KsDef.simple(name, 1, List.of()), tables);
  }
}
