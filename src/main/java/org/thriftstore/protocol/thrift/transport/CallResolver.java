package org.thriftstore.protocol.thrift.transport;

import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;

/** Tells which generation each of a connection's calls belongs to, and decodes it. */
final class CallResolver {
  private @Nullable Generation settled;
  private @Nullable Generation told;

  /** The generation of the last call that could only belong to one. */
  @Nullable Generation settled() {
    return settled;
  }

  /** The call of that name, or null if neither generation has it. */
  @Nullable CallType<?> resolve(String name, RequestReader in) {
    CallType<?> classic = Generation.CLASSIC.call(name);
    CallType<?> modern = Generation.MODERN.call(name);
    if (classic == null || modern == null) {
      told = classic == null ? Generation.MODERN : Generation.CLASSIC;
    } else {
      told = tellByArguments(classic.arguments(), modern.arguments(), in);
      in.rewind();
    }
    return (told == null ? settled : told) == Generation.CLASSIC ? classic : modern;
  }

  /** The best guess for a request whose arguments cannot be read. */
  @Nullable CallType<?> guess(String name) {
    CallType<?> classic = Generation.CLASSIC.call(name);
    CallType<?> modern = Generation.MODERN.call(name);
    return modern == null || (classic != null && settled == Generation.CLASSIC) ? classic : modern;
  }

  /** Decodes what {@link #resolve} found. Only a call that decodes settles the connection. */
  Call<?> decode(CallType<?> type, RequestReader in) {
    Call<?> call = type.readArguments(in);
    if (told != null) {
      settled = told;
    }
    return call;
  }

  /**
   * Finds a field that both generations have under one id, but with different types. A field that
   * only one of them has proves nothing, as any client may send a field that a server does not
   * know.
   */
  private static @Nullable Generation tellByArguments(
      StructCodec<?> classic, StructCodec<?> modern, WireReader in) {
    int sharedIds = Math.min(classic.fields().size(), modern.fields().size());
    for (byte type; (type = in.readByte()) != TType.STOP; in.skip(type)) {
      int id = in.readShort();
      boolean fitsClassic = classic.declares(id, type);
      if (id <= sharedIds && fitsClassic != modern.declares(id, type)) {
        return fitsClassic ? Generation.CLASSIC : Generation.MODERN;
      }
    }
    return null;
  }
}
