package org.thriftstore.protocol.thrift.transport;

import org.thriftstore.model.RequestMemory;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.codec.Codec;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/** Where a handler writes a call's result. A reply that passes its limit throws as it grows. */
public final class Reply {
  private final WireWriter out;
  private final RequestMemory memory;

  public Reply(WireWriter out, RequestMemory memory) {
    this.out = out;
    this.memory = memory;
  }

  /** Pays for a result that is gathered before it is written. */
  public RequestMemory memory() {
    return memory;
  }

  /** Writes the result in the type that this call returns. */
  public <R> void value(Call<R> call, R result) {
    Codec<R> codec = call.type().result();
    codec.write(begin(codec.wireType()), result);
  }

  /** Starts a result of that {@code TType}, whose value the caller then writes. */
  public WireWriter begin(byte wireType) {
    out.beginField(wireType, CallType.RESULT_FIELD);
    return out;
  }
}
