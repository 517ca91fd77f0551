package org.thriftstore.tool.shell;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.tool.client.CfDefs;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.client.ServerSchema;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/**
 * The shell's server, login and keyspace. It connects at the first call, so that a script can start
 * with {@code connect}, and again at the call after one that lost the connection.
 */
final class ShellSession implements AutoCloseable {
  private final Map<String, List<Table>> tablesByKeyspace = new HashMap<>();
  private HostAndPort address;
  private ClientOptions options;
  private @Nullable ThriftClient client;
  private @Nullable String keyspace;
  private ConsistencyLevel consistency = ConsistencyLevel.ONE;

  ShellSession(HostAndPort address, ClientOptions options) {
    this.address = address;
    this.options = options;
  }

  HostAndPort address() {
    return address;
  }

  /** Changes server or user. If that fails, nothing changes. */
  void connect(HostAndPort newAddress, @Nullable Credentials credentials) {
    ClientOptions newOptions = credentials == null ? options : options.withCredentials(credentials);
    ThriftClient connected = open(newAddress, newOptions, null);
    close();
    client = connected;
    address = newAddress;
    options = newOptions;
    keyspace = null;
    forgetSchema();
  }

  <R> R call(Call<R> call) {
    return withClient(connected -> connected.call(call));
  }

  void use(String name) {
    call(new ModernCall.SetKeyspace(name));
    keyspace = name;
    forgetSchema();
  }

  @Nullable String keyspace() {
    return keyspace;
  }

  String requireKeyspace() {
    if (keyspace == null) {
      throw new StatementException("No keyspace is chosen: run 'use KEYSPACE;' first");
    }
    return keyspace;
  }

  void leave(String droppedKeyspace) {
    if (droppedKeyspace.equals(keyspace)) {
      keyspace = null;
    }
  }

  String user() {
    Credentials credentials = options.credentials();
    return credentials == null ? "default" : credentials.user();
  }

  ConsistencyLevel consistency() {
    return consistency;
  }

  void setConsistency(ConsistencyLevel level) {
    consistency = level;
  }

  List<KsDef> keyspaces() {
    return call(new ModernCall.DescribeKeyspaces());
  }

  Optional<KsDef> findKeyspace(String name) {
    return find(keyspaces(), KsDef::name, name);
  }

  KsDef keyspaceNamed(String name) {
    return findKeyspace(name)
        .orElseThrow(() -> new StatementException("Keyspace '" + name + "' not found"));
  }

  /** The keyspace with its tables and types as they are now. */
  Keyspace schemaOf(KsDef definition) {
    FoundSchema found = withClient(connected -> ServerSchema.read(connected, definition));
    return requireNonNull(found.keyspaces().get(definition.name()));
  }

  /** The table's definition as the server describes it now. */
  CfDef definitionOf(Table table) {
    return CfDefs.asDescribed(table, call(new ModernCall.DescribeKeyspace(table.keyspace())));
  }

  CqlResult runCql(String statement) {
    return call(
        new ModernCall.ExecuteCql3Query(Bytes.utf8(statement), Compression.NONE, consistency));
  }

  /** The current keyspace's families, as they were when they were last read. */
  List<Table> tables() {
    return tablesByKeyspace.computeIfAbsent(
        requireKeyspace(),
        name ->
            List.copyOf(schemaOf(call(new ModernCall.DescribeKeyspace(name))).tables().values()));
  }

  Optional<Table> findTable(String name) {
    if (tables().stream().noneMatch(table -> table.name().equals(name))) {
      forgetSchema();
    }
    return find(tables(), Table::name, name);
  }

  Table tableNamed(String name) {
    return findTable(name)
        .orElseThrow(
            () ->
                new StatementException(
                    "Column family '" + name + "' not found in keyspace " + keyspace));
  }

  void forgetSchema() {
    tablesByKeyspace.clear();
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
      client = null;
    }
  }

  private <T> T withClient(Function<ThriftClient, T> work) {
    if (client == null) {
      client = open(address, options, keyspace);
    }
    try {
      return work.apply(client);
    } catch (ConnectionException e) {
      close();
      throw e;
    }
  }

  private static ThriftClient open(
      HostAndPort address, ClientOptions options, @Nullable String keyspace) {
    ThriftEndpoint endpoint = ThriftEndpoint.detect(address, options);
    if (!endpoint.speaks(Generation.MODERN)) {
      throw new StatementException(
          address + " is older than Cassandra 0.7, whose calls the shell needs");
    }
    return endpoint.connect(Generation.MODERN, keyspace);
  }

  /** As in cassandra-cli, letter case counts only where two names differ in nothing else. */
  private static <T> Optional<T> find(List<T> all, Function<T, String> nameOf, String name) {
    List<T> alike = all.stream().filter(it -> nameOf.apply(it).equalsIgnoreCase(name)).toList();
    return alike.stream()
        .filter(it -> alike.size() == 1 || nameOf.apply(it).equals(name))
        .findFirst();
  }
}
