package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.Message;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.net.MemoryBudget;

/** Decodes a request, has it answered, and queues the reply or the error. Any thread may call. */
final class Responder {
  private static final Logger LOG = LoggerFactory.getLogger(Responder.class);

  private final Connection connection;
  private final NativeFrames frames;
  private final FrameWriter out;
  private final NativeObserver observer;

  Responder(Connection connection, NativeFrames frames, FrameWriter out, NativeObserver observer) {
    this.connection = connection;
    this.frames = frames;
    this.out = out;
    this.observer = observer;
  }

  /** The request with a plain body, or null if it has none and has been refused. */
  @Nullable RequestFrame unpackOrRefuse(RequestFrame request) throws IOException {
    try {
      return frames.unpack(request);
    } catch (RuntimeException | Error e) {
      connection.noteFailure(e);
      request.memory().close();
      refuse(request.header(), e);
      return null;
    }
  }

  /** Returns how many nanoseconds the work took. */
  long answer(RequestFrame request, @Nullable Bytes traceId, UnaryOperator<Message> handler)
      throws IOException {
    Header header = request.header();
    long startNanos = System.nanoTime();
    try (MemoryBudget.Account memory = request.memory()) {
      Message message = null;
      NativeFailure failure = null;
      Throwable cause = null;
      Bytes reply;
      try {
        message = frames.decode(request);
        reply =
            frames.encode(
                header.version(), header.stream(), traceId, handler.apply(message), memory);
      } catch (RuntimeException | Error e) {
        connection.noteFailure(e);
        cause = e;
        failure = NativeFailure.of(e, message);
        if (failure.isInternal()) {
          LOG.error("Internal error in {} from {}", header.opcodeName(), connection.peer(), e);
        }
        reply = encode(header, failure);
      }
      long endNanos = System.nanoTime();
      observer.onCall(
          connection.peer(),
          header.opcodeName(),
          endNanos - request.arrivedNanos(),
          failure == null ? null : failure.codeName(),
          cause);
      memory.startSending();
      out.add(reply);
      return endNanos - startNanos;
    }
  }

  /** Answers at once, so that the client need not finish sending to learn why. */
  void refuse(Header header, Throwable cause) throws IOException {
    observer.onCall(
        connection.peer(), header.opcodeName(), 0, NativeFailure.of(cause, null).codeName(), cause);
    refuseQuietly(header, cause);
  }

  /** For a refusal that is an ordinary step of a driver's start, and no error to count. */
  void refuseQuietly(Header header, Throwable cause) throws IOException {
    out.add(encode(header, NativeFailure.of(cause, null)));
    out.flush();
  }

  private Bytes encode(Header header, NativeFailure failure) {
    return frames.encode(header.version(), header.stream(), failure.reply());
  }
}
