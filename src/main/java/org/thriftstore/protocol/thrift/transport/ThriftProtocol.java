package org.thriftstore.protocol.thrift.transport;

import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.net.ConnectionHandler;

/** Serves both generations of the Thrift API, framed or not, on the connections of one port. */
public final class ThriftProtocol implements ConnectionHandler {
  private final Service service;
  private final CallObserver observer;
  private final RateLimiter outageWarnings = RateLimiter.create(1);

  public ThriftProtocol(Service service, CallObserver observer) {
    this.service = service;
    this.observer = observer;
  }

  @Override
  public void serve(Connection connection) throws IOException {
    new ThriftConversation(connection, observer, outageWarnings).run(service);
  }
}
