package org.thriftstore.protocol.nativeproto;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Connection;

/**
 * One connection's loop. A prepared statement that has been quick runs right here, since handing it
 * over would cost more than running it. Any other statement goes to a worker, so that a scan or a
 * write that waits for the disk does not hold up the other streams.
 */
final class NativeConversation {
  private static final Logger LOG = LoggerFactory.getLogger(NativeConversation.class);

  /** About what a hand-over costs. */
  private static final long QUICK_NANOS = 50_000;

  /** How long requests that have yet to arrive may be kept waiting. */
  private static final long BRIEF_NANOS = 1_000_000;

  private static final int MAX_RUNNING_REQUESTS = 64;

  private final Connection connection;
  private final FrameReader in;
  private final FrameWriter out;
  private final Responder responder;
  private final Handshake handshake;
  private final Statements statements;
  private final Workers workers;
  private final Semaphore slots = new Semaphore(MAX_RUNNING_REQUESTS);
  private final RunTimes runTimes = new RunTimes();

  NativeConversation(
      Connection connection,
      FrameReader in,
      FrameWriter out,
      Responder responder,
      Handshake handshake,
      Statements statements,
      Workers workers) {
    this.connection = connection;
    this.in = in;
    this.out = out;
    this.responder = responder;
    this.handshake = handshake;
    this.statements = statements;
    this.workers = workers;
  }

  void run() throws IOException {
    if (!in.awaitFrame()) {
      return;
    }
    int version = in.peek(0);
    if (version < Header.LOWEST_VERSION || version > Header.GREATEST_VERSION) {
      Negotiation.refuse(connection, in, responder);
      return;
    }
    try {
      while (in.awaitFrame()) {
        Header header = in.peekHeader();
        if (header.version() != version) {
          endAfterChangeOfVersion(header, version);
          return;
        }
        receive(header);
      }
    } finally {
      // Requests that are running still send their replies.
      slots.acquireUninterruptibly(MAX_RUNNING_REQUESTS);
    }
  }

  private void endAfterChangeOfVersion(Header header, int version) throws IOException {
    String cause =
        "Invalid message version. Got %d but previous messages on this connection had version %d"
            .formatted(header.version(), version);
    LOG.warn("Closed the native connection from {}: {}", connection.peer(), cause);
    responder.refuse(header.withVersion(version), new ProtocolViolation(cause));
    connection.linger();
  }

  private void receive(Header header) throws IOException {
    awaitFreeSlot();
    RequestFrame request;
    try {
      request = responder.unpackOrRefuse(in.receive(header));
    } catch (RequestException e) {
      LOG.warn("Refused {} from {}: {}", header.opcodeName(), connection.peer(), e.getMessage());
      responder.refuse(header, e);
      in.discardFrame();
      return;
    }
    if (request == null) {
      return;
    }
    if (!header.isStatement() || !handshake.isComplete()) {
      responder.answer(request, null, message -> handshake.answer(header, message));
      return;
    }
    Bytes id = request.statementId();
    if (id != null && runTimes.expectedNanos(id) <= (in.hasMore() ? QUICK_NANOS : BRIEF_NANOS)) {
      runTimes.add(id, runStatement(request));
    } else {
      slots.acquireUninterruptibly();
      workers.runRequest(() -> runAside(request, id));
    }
  }

  /** Waits before the next request holds any memory, for which the running ones may be waiting. */
  private void awaitFreeSlot() throws IOException {
    if (slots.availablePermits() == 0) {
      out.flush();
      slots.acquireUninterruptibly();
      slots.release();
    }
  }

  private long runStatement(RequestFrame request) throws IOException {
    Bytes traceId = statements.traceIdFor(request.header());
    return responder.answer(
        request, traceId, message -> statements.answer(message, request, traceId));
  }

  private void runAside(RequestFrame request, @Nullable Bytes id) {
    try {
      long durationNanos = runStatement(request);
      if (id != null) {
        runTimes.add(id, durationNanos);
      }
      out.flush();
    } catch (IOException e) {
      LOG.debug("Lost the native connection from {}", connection.peer(), e);
      connection.abort();
    } finally {
      slots.release();
    }
  }
}
