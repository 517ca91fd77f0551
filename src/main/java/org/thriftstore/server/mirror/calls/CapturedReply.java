package org.thriftstore.server.mirror.calls;

import static java.util.Objects.requireNonNull;

import org.thriftstore.model.RequestMemory;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/** The answer of a side that is not answering the client. */
final class CapturedReply {
  private static final int FIELD_HEADER_BYTES = 3;

  private final WireWriter out = new WireWriter(64);

  Reply reply() {
    return new Reply(out, RequestMemory.UNBOUNDED);
  }

  <R> R resultOf(Call<R> call) {
    WireReader in = new WireReader(out.view().slice(FIELD_HEADER_BYTES, out.length()));
    return requireNonNull(call.type().result().read(in));
  }
}
