package org.thriftstore.server.mirror.calls;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;

/**
 * What a client has set up on its connection, which each side is told when it is next used.
 *
 * @param logins the latest for each keyspace of a classic client, or the one of a modern client
 */
record ClientState(
    ImmutableMap<String, Call<None>> logins,
    @Nullable String keyspace,
    @Nullable String cqlVersion) {
  static final ClientState NEW = new ClientState(ImmutableMap.of(), null, null);

  /** After a call that sets something up has succeeded. */
  ClientState after(Errand errand) {
    Call<?> call = errand.call();
    if (call instanceof ModernCall.Login login) {
      return new ClientState(ImmutableMap.of("", login), keyspace, cqlVersion);
    } else if (call instanceof ClassicCall.Login login) {
      Map<String, Call<None>> all = new LinkedHashMap<>(logins);
      all.remove(login.keyspace());
      all.put(login.keyspace(), login);
      return new ClientState(ImmutableMap.copyOf(all), keyspace, cqlVersion);
    } else if (call instanceof ModernCall.SetCqlVersion set) {
      return new ClientState(logins, keyspace, set.version());
    }
    return in(
        call instanceof ModernCall.SetKeyspace set
            ? set.keyspace()
            : requireNonNull(errand.gist()).keyspace());
  }

  ClientState in(@Nullable String other) {
    return new ClientState(logins, other, cqlVersion);
  }

  String keyspaceOrEmpty() {
    return Strings.nullToEmpty(keyspace);
  }

  /** Whether the calls that were made for CQL2 carry CQL3. */
  boolean choseCql3() {
    return cqlVersion != null && cqlVersion.startsWith("3.");
  }
}
