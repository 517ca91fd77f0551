package org.thriftstore.protocol.thrift.transport;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;

/**
 * A decoded call.
 *
 * @param settled false while the connection has made only calls that look the same in both
 *     generations, which then arrive as modern ones
 * @param arguments as a client encoded them, if they hold nothing but the call. The view is good
 *     only until the call has been answered
 */
public record DecodedCall(
    Call<?> call, boolean settled, boolean framed, @Nullable Bytes arguments) {
  public DecodedCall(Call<?> call, boolean settled, boolean framed) {
    this(call, settled, framed, null);
  }

  /** The same, for use after it has been answered. */
  public DecodedCall kept() {
    return new DecodedCall(call, settled, framed);
  }

  public Generation generation() {
    return call instanceof ClassicCall<?> ? Generation.CLASSIC : Generation.MODERN;
  }
}
