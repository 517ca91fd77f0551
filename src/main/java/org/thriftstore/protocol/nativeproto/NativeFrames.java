package org.thriftstore.protocol.nativeproto;

import static org.thriftstore.model.RequestException.overLimit;

import com.datastax.oss.protocol.internal.Message;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.protocol.net.Limits;

/** Turns one connection's frames into messages and back. Any thread may call. */
final class NativeFrames {
  /** A smaller body goes as it is, which its header says. */
  private static final int MIN_COMPRESSED_BYTES = 512;

  private final MessageCodecs codecs;
  private final Limits limits;
  private final Primitives primitives = new Primitives();
  private final EarlyMessages early = new EarlyMessages(primitives);
  private volatile @Nullable BodyCompression compression;

  NativeFrames(MessageCodecs codecs, Limits limits) {
    this.codecs = codecs;
    this.limits = limits;
  }

  void compressWith(BodyCompression chosen) {
    compression = chosen;
  }

  /** The request with a plain body, which is held to the same limit as one that came so. */
  RequestFrame unpack(RequestFrame request) {
    if (!request.header().has(FrameFlag.COMPRESSED)) {
      return request;
    }
    BodyCompression chosen = compression;
    if (chosen == null) {
      throw new ProtocolViolation("The frame is compressed, and STARTUP chose no compression");
    }
    return request.withBody(
        chosen.unpack(request.body(), limits.maxRequestBytes(), request.memory()));
  }

  Message decode(RequestFrame request) {
    Header header = request.header();
    FrameBuffer in = new FrameBuffer(request);
    try {
      if (header.has(FrameFlag.CUSTOM_PAYLOAD)) {
        if (header.version() < ProtocolConstants.Version.V4) {
          throw new ProtocolViolation("A custom payload needs version 4 of the protocol");
        }
        primitives.readBytesMap(in);
      }
      Message message = Header.isEarly(header.version()) ? early.decode(header, in) : null;
      return message == null
          ? codecs.decoder(header.version(), header.opcode()).decode(in, primitives)
          : message;
    } catch (BufferUnderflowException e) {
      throw new ProtocolViolation("The " + header.opcodeName() + " message ends too soon");
    } catch (IllegalArgumentException e) {
      throw new ProtocolViolation(
          "Malformed " + header.opcodeName() + " message: " + e.getMessage());
    }
  }

  /** For an error or an event, which is small. */
  Bytes encode(int version, int stream, Message message) {
    return encode(version, stream, null, message, RequestMemory.UNBOUNDED);
  }

  /** A reply whose plain size is over the limit is refused before any memory is taken for it. */
  Bytes encode(
      int version, int stream, @Nullable Bytes traceId, Message message, RequestMemory memory) {
    Message.Codec codec = codecs.encoder(version, message.opcode);
    Bytes earlyBody = Header.isEarly(version) ? early.encode(version, message) : null;
    int headerBytes = Header.bytesIn(version);
    int bodyBytes =
        (traceId == null ? 0 : traceId.length())
            + (earlyBody == null ? codec.encodedSize(message) : earlyBody.length());
    admit(headerBytes + bodyBytes, memory);

    byte[] array = new byte[headerBytes + bodyBytes];
    ByteBuffer frame = ByteBuffer.wrap(array).position(headerBytes);
    if (traceId != null) {
      frame.put(traceId.asBuffer());
    }
    if (earlyBody == null) {
      codec.encode(new FrameBuffer(frame), message, primitives);
    } else {
      frame.put(earlyBody.asBuffer());
    }

    int flags = traceId == null ? 0 : FrameFlag.TRACING;
    BodyCompression chosen = compression;
    if (chosen != null && bodyBytes >= MIN_COMPRESSED_BYTES) {
      Bytes packed = chosen.pack(Bytes.wrap(array, headerBytes, bodyBytes), memory);
      if (packed.length() < bodyBytes) {
        packed.copyTo(array, headerBytes);
        bodyBytes = packed.length();
        flags |= FrameFlag.COMPRESSED;
      }
    }
    new Header(version, flags, stream, message.opcode, bodyBytes).write(frame.rewind());
    return Bytes.wrap(array, 0, headerBytes + bodyBytes);
  }

  private void admit(int size, RequestMemory memory) {
    if (size < 0 || size > limits.maxReplyBytes()) {
      throw overLimit(
          "The reply is %d bytes, over the limit of %d bytes; ask for fewer rows or a smaller page"
              .formatted(Integer.toUnsignedLong(size), limits.maxReplyBytes()));
    }
    memory.take(size);
  }
}
