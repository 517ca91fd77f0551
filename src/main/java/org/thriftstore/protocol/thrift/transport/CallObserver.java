package org.thriftstore.protocol.thrift.transport;

import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;

/** Hears of every call, on its connection's thread, so it must be quick. */
public interface CallObserver {
  CallObserver NONE = (peer, generation, call, durationNanos, fault, cause) -> {};

  /** The name under which calls that neither generation has are reported. */
  String UNKNOWN_CALL = "unknown";

  /**
   * A call has been answered.
   *
   * @param generation null while the connection has not shown which one it speaks
   * @param call one of the API's names or {@link #UNKNOWN_CALL}, never a client's own text
   * @param durationNanos from the request's last byte until the reply was ready to send
   * @param fault the exception that the reply held, or null if the call succeeded
   * @param cause what was thrown, whose message may quote the request
   */
  void onCall(
      Peer peer,
      @Nullable Generation generation,
      String call,
      long durationNanos,
      @Nullable Fault fault,
      @Nullable Throwable cause);
}
