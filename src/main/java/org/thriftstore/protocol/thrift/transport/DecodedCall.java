package org.thriftstore.protocol.thrift.transport;

import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;

/**
 * A decoded call.
 *
 * @param settled false while the connection has made only calls that look the same in both
 *     generations, which then arrive as modern ones
 */
public record DecodedCall(Call<?> call, boolean settled, boolean framed) {
  public Generation generation() {
    return call instanceof ClassicCall<?> ? Generation.CLASSIC : Generation.MODERN;
  }
}
