package org.thriftstore.protocol.thrift.transport;

/** Answers the calls of one connection, one at a time, on that connection's thread. */
public interface Handler extends AutoCloseable {
  /**
   * Writes the call's result, if it has one. To answer with an exception, throw a {@code
   * ThriftException} or a {@code RequestException}: whatever was written is then discarded.
   */
  void handle(DecodedCall request, Reply reply);

  /** The connection has ended. */
  @Override
  default void close() {}
}
