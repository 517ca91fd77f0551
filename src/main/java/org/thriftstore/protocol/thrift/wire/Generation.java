package org.thriftstore.protocol.thrift.wire;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;

/** The two Thrift APIs that Cassandra has had. */
public enum Generation {
  /** Cassandra 0.5 and 0.6. */
  CLASSIC(ClassicCall.class),
  /** Cassandra 0.7 to 3.11. */
  MODERN(ModernCall.class);

  @SuppressWarnings("ImmutableEnumChecker") // Map.copyOf made it.
  private final Map<String, Class<?>> callsByName;

  Generation(Class<?> calls) {
    Map<String, Class<?>> byName = new HashMap<>();
    for (Class<?> call : calls.getPermittedSubclasses()) {
      byName.put(CallType.nameOf(call), call);
    }
    callsByName = Map.copyOf(byName);
  }

  public Set<String> callNames() {
    return callsByName.keySet();
  }

  public @Nullable CallType<?> call(String name) {
    Class<?> call = callsByName.get(name);
    return call == null ? null : CallType.of(call);
  }

  /** "classic" or "modern". */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
