package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Compressor;
import com.datastax.oss.protocol.internal.Frame;
import com.datastax.oss.protocol.internal.FrameCodec;
import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolV3ServerCodecs;
import com.datastax.oss.protocol.internal.ProtocolV4ServerCodecs;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import org.thriftstore.model.Bytes;

/** Turns frames into messages and back, with the codec of the DataStax drivers. */
final class NativeFrames {
  private final FrameCodec<FrameBuffer> codec =
      new FrameCodec<>(
          new Primitives(),
          Compressor.none(),
          new ProtocolV3ServerCodecs(),
          new ProtocolV4ServerCodecs());

  Message decode(RequestFrame request) {
    Header header = request.header();
    if ((header.flags() & ProtocolConstants.FrameFlag.COMPRESSED) != 0) {
      throw new ProtocolViolation("The frame is compressed, and compression is not supported");
    }
    try {
      return codec.decode(new FrameBuffer(request)).message;
    } catch (BufferUnderflowException e) {
      throw new ProtocolViolation("The " + header.opcodeName() + " message ends too soon");
    } catch (IllegalArgumentException e) {
      throw new ProtocolViolation(
          "Malformed " + header.opcodeName() + " message: " + e.getMessage());
    }
  }

  /** The size is given to {@code admit}, which may throw, before any memory is taken for it. */
  Bytes encode(int version, int stream, Message message, IntConsumer admit) {
    Frame frame = Frame.forResponse(version, stream, null, Frame.NO_PAYLOAD, List.of(), message);
    int bodyBytes = codec.encodedBodySize(frame);
    admit.accept(Header.BYTES + bodyBytes);
    FrameBuffer out = new FrameBuffer(ByteBuffer.allocate(Header.BYTES + bodyBytes));
    codec.encodeInto(frame, bodyBytes, out);
    return Bytes.wrap(out.bytes().array());
  }
}
