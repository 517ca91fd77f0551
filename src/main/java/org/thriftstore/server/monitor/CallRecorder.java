package org.thriftstore.server.monitor;

import org.jspecify.annotations.Nullable;
import org.thriftstore.protocol.nativeproto.NativeObserver;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.protocol.thrift.transport.CallObserver;
import org.thriftstore.protocol.thrift.wire.Fault;

/** Hears of each answered call of either protocol, on the connection's thread. */
public interface CallRecorder {
  CallRecorder NONE = (peer, api, call, durationNanos, error) -> {};

  /**
   * The names of calls come from the protocols' fixed sets, never from a client.
   *
   * @param error null if the call succeeded
   */
  void record(Peer peer, Api api, String call, long durationNanos, @Nullable CallError error);

  default NativeObserver asNativeObserver() {
    return (peer, call, durationNanos, error, cause) ->
        record(
            peer,
            Api.NATIVE,
            call,
            durationNanos,
            error == null ? null : CallError.of(error, cause));
  }

  default CallObserver asThriftObserver() {
    return (peer, generation, call, durationNanos, fault, cause) -> {
      // That a column is missing is an answer like any other.
      CallError error =
          fault == null || fault == Fault.NOT_FOUND
              ? null
              : CallError.of(fault.exceptionName(), cause);
      record(peer, Api.of(generation), call, durationNanos, error);
    };
  }
}
