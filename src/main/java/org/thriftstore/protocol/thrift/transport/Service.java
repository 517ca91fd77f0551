package org.thriftstore.protocol.thrift.transport;

import org.thriftstore.protocol.net.Peer;

/** What a Thrift port serves. */
public interface Service {
  /** Called on a new connection's own thread. */
  Handler connect(Peer peer);
}
