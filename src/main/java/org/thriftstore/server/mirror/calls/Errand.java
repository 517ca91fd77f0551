package org.thriftstore.server.mirror.calls;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.transport.DecodedCall;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.server.mirror.state.RowId;

/**
 * As much of a call as can be told without running it.
 *
 * @param tables those whose rows it reads or writes or, in a definition, the keyspaces and tables
 *     that it drops
 * @param rows those that a Thrift write names
 * @param gist null unless it is CQL
 * @param prepared what it executes, if it does so by an id
 */
record Errand(
    DecodedCall request,
    Purpose purpose,
    Set<String> tables,
    List<RowId> rows,
    @Nullable CqlGist gist,
    @Nullable ClientStatement prepared) {

  Call<?> call() {
    return request.call();
  }

  /** The one table of a read or a truncation, or empty if it names none. */
  String table() {
    return tables.stream().findFirst().orElse("");
  }

  /** The same, for use after its call has been answered. */
  Errand kept() {
    return new Errand(request.kept(), purpose, tables, rows, gist, prepared);
  }

  String callName() {
    return call().type().name();
  }

  static Errand ofCql(
      DecodedCall request, CqlGist gist, String keyspace, @Nullable ClientStatement prepared) {
    Set<String> tables = gist.namesIn(keyspace);
    boolean namesNodes = gist.purpose() == Purpose.READ && tables.equals(Set.of("system.peers"));
    return new Errand(
        request, namesNodes ? Purpose.RING : gist.purpose(), tables, List.of(), gist, prepared);
  }

  /** For any call that carries no statement. */
  static Errand ofThrift(DecodedCall request, String sessionKeyspace) {
    Call<?> call = request.call();
    List<RowId> rows = ThriftTargets.written(call, sessionKeyspace);
    if (rows != null) {
      Set<String> tables = ImmutableSet.copyOf(Lists.transform(rows, RowId::table));
      return new Errand(request, Purpose.WRITE, tables, rows, null, null);
    }
    String read = ThriftTargets.read(call, sessionKeyspace);
    if (read != null) {
      return plain(request, Purpose.READ, read);
    } else if (call instanceof ModernCall.Truncate it) {
      return plain(request, Purpose.TRUNCATE, sessionKeyspace + "." + it.cfname());
    } else if (call instanceof ModernCall.SystemDropColumnFamily it) {
      return plain(request, Purpose.DEFINE, sessionKeyspace + "." + it.columnFamily());
    } else if (call instanceof ModernCall.SystemDropKeyspace it) {
      return plain(request, Purpose.DEFINE, it.keyspace());
    } else if (call instanceof ClassicCall.GetStringProperty it
        && it.property().equals("token map")) {
      return plain(request, Purpose.RING);
    }
    String name = call.type().name();
    return plain(
        request,
        switch (name) {
          case "login", "set_keyspace", "set_cql_version" -> Purpose.SESSION;
          case "describe_ring", "describe_local_ring", "describe_token_map" -> Purpose.RING;
          default -> name.startsWith("system_") ? Purpose.DEFINE : Purpose.DESCRIBE;
        });
  }

  private static Errand plain(DecodedCall request, Purpose purpose, String... tables) {
    return new Errand(request, purpose, Set.of(tables), List.of(), null, null);
  }
}
