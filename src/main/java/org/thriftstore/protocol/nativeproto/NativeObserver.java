package org.thriftstore.protocol.nativeproto;

import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.net.Peer;

/** Hears of every request, on the thread that ran it, so it must be quick. */
public interface NativeObserver {
  NativeObserver NONE = (peer, call, durationNanos, error, cause) -> {};

  /**
   * A request has been answered.
   *
   * @param call the opcode's name, such as EXECUTE, or UNKNOWN; never a client's own text
   * @param durationNanos from the request's last byte until the reply was ready to send
   * @param error the error code's name, such as INVALID, or null if the request succeeded
   * @param cause what was thrown, whose message may quote the request
   */
  void onCall(
      Peer peer,
      String call,
      long durationNanos,
      @Nullable String error,
      @Nullable Throwable cause);
}
