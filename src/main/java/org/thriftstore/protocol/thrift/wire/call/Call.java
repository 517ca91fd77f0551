package org.thriftstore.protocol.thrift.wire.call;

/**
 * A call with its arguments. Its record's name in snake case is its name on the wire.
 *
 * @param <R> what it returns
 */
public sealed interface Call<R> permits ClassicCall, ModernCall {
  /** Its name, its exceptions, and the codecs of its arguments and result. */
  @SuppressWarnings("unchecked") // The result's codec is made from the type argument R.
  default CallType<R> type() {
    return (CallType<R>) CallType.of(getClass());
  }
}
