package org.thriftstore.protocol.thrift.transport;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.thrift.TApplicationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.net.MemoryBudget;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;

/** One connection's loop: receive a call, run it on this same thread, and send its reply. */
final class ThriftConversation {
  private static final Logger LOG = LoggerFactory.getLogger(ThriftConversation.class);

  /** Buffers that grew up to this size are worth keeping for the next request. */
  private static final int MAX_KEPT_BYTES = 512 * 1024;

  private final Connection connection;
  private final CallObserver observer;
  private final RateLimiter outageWarnings;
  private final RequestReader in;
  private final ReplyWriter out;
  private final Reply reply;
  private final CallResolver resolver = new CallResolver();
  private boolean framed;

  ThriftConversation(Connection connection, CallObserver observer, RateLimiter outageWarnings) {
    this.outageWarnings = outageWarnings;
    this.connection = connection;
    this.observer = observer;
    this.in = new RequestReader(connection, this::refuse);
    this.out = new ReplyWriter(connection);
    this.reply = new Reply(out, connection.memory());
  }

  void run(Service service) throws IOException {
    if (!in.awaitRequest()) {
      return;
    }
    Dialect dialect = in.detectDialect();
    if (dialect != Dialect.FRAMED && dialect != Dialect.UNFRAMED) {
      LOG.warn(
          "Closed the connection from {} to the Thrift port: it speaks {}",
          connection.peer(),
          dialect.description());
      return;
    }
    framed = dialect == Dialect.FRAMED;
    out.setFramed(framed);
    try (Handler handler = service.connect(connection.peer())) {
      do {
        MessageHeader header = in.receive();
        if (header != null) {
          answer(header, handler);
        }
        in.finishRequest();
        releaseMemory();
      } while (in.awaitRequest());
    } catch (MalformedMessageException e) {
      endAfter(e);
    }
  }

  private void answer(MessageHeader header, Handler handler) throws IOException {
    long startNanos = System.nanoTime();
    CallType<?> type = null;
    ThriftFailure failure = null;
    Throwable cause = null;
    try {
      type = resolver.resolve(header.name(), in);
      if (type == null) {
        failure =
            ThriftFailure.application(
                TApplicationException.UNKNOWN_METHOD,
                "Invalid method name: '" + header.name() + "'");
      } else {
        Call<?> call = resolver.decode(type, in);
        out.beginResult(header);
        handler.handle(
            new DecodedCall(call, resolver.settled() != null, framed, in.arguments()), reply);
        out.endResult();
      }
    } catch (RuntimeException | Error e) {
      connection.noteFailure(e);
      type = type == null ? resolver.guess(header.name()) : type;
      failure = toFailure(type, e);
      cause = e;
    }
    connection.memory().startSending();
    send(header, type, failure, cause, System.nanoTime() - startNanos);
  }

  private ThriftFailure toFailure(@Nullable CallType<?> type, Throwable exception) {
    if (exception instanceof ThriftException thrown) {
      return ThriftFailure.of(type, thrown);
    }
    if (exception instanceof RequestException refusal) {
      ThriftFailure failure = ThriftFailure.of(type, refusal);
      // Such an exception has no room for the cause, so the log is the only place to learn it.
      if (!failure.fault().hasMessage() && outageWarnings.tryAcquire()) {
        LOG.warn(
            "Answered {} from {} with {}: {}",
            nameOf(type),
            connection.peer(),
            failure.fault().exceptionName(),
            CharMatcher.javaIsoControl().replaceFrom(failure.why(), ' '));
      }
      return failure;
    }
    if (exception instanceof MalformedMessageException malformed) {
      return ThriftFailure.application(
          TApplicationException.PROTOCOL_ERROR, malformed.getMessage());
    }
    LOG.error("Internal error in {} from {}", nameOf(type), connection.peer(), exception);
    return ThriftFailure.application(
        TApplicationException.INTERNAL_ERROR,
        "Internal error processing " + nameOf(type) + "; the server's log has the cause");
  }

  /** Answers at once, so that the client need not finish sending to learn why. */
  private void refuse(MessageHeader header, RequestException cause) {
    CallType<?> type = resolver.guess(header.name());
    LOG.warn("Refused {} from {}: {}", nameOf(type), connection.peer(), cause.getMessage());
    try {
      send(header, type, ThriftFailure.of(type, cause), cause, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Nothing more can be read in step, so the connection ends, with the reason if it can be told.
   */
  private void endAfter(MalformedMessageException cause) throws IOException {
    LOG.warn("Closed the Thrift connection from {}: {}", connection.peer(), cause.getMessage());
    MessageHeader header = in.header();
    if (header != null) {
      CallType<?> type = resolver.guess(header.name());
      send(header, type, toFailure(type, cause), cause, 0);
      in.shrink();
      connection.linger();
    }
  }

  private void send(
      MessageHeader header,
      @Nullable CallType<?> type,
      @Nullable ThriftFailure failure,
      @Nullable Throwable cause,
      long durationNanos)
      throws IOException {
    if (failure != null) {
      failure.writeTo(out, header);
    }
    observer.onCall(
        connection.peer(),
        resolver.settled(),
        nameOf(type),
        durationNanos,
        failure == null ? null : failure.fault(),
        cause);
    out.send();
  }

  private void releaseMemory() {
    MemoryBudget.Account memory = connection.memory();
    long grownBytes =
        (long) in.capacity()
            + out.capacity()
            - RequestReader.INITIAL_BYTES
            - ReplyWriter.INITIAL_BYTES;
    if (grownBytes > MAX_KEPT_BYTES || !memory.keep(grownBytes)) {
      in.shrink();
      out.shrink();
      memory.keep(0);
    }
    memory.release();
  }

  private static String nameOf(@Nullable CallType<?> type) {
    return type == null ? CallObserver.UNKNOWN_CALL : type.name();
  }
}
