package org.thriftstore.protocol.net;

import java.io.IOException;

/** A protocol, as a listener sees it. */
public interface ConnectionHandler {
  /** Runs on the connection's own thread. When it returns or throws, the connection is closed. */
  void serve(Connection connection) throws IOException;
}
