package org.thriftstore.server.monitor;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.Generation;

/** The way in which a client talks to the server. */
public enum Api {
  CLASSIC,
  MODERN,
  /** A Thrift call that both generations have, on a connection that has made no other. */
  UNDECIDED,
  NATIVE;

  static Api of(@Nullable Generation generation) {
    if (generation == null) {
      return UNDECIDED;
    }
    return generation == Generation.CLASSIC ? CLASSIC : MODERN;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
