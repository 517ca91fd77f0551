package org.thriftstore.protocol.net;

import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;

/**
 * The two ends of a connection.
 *
 * @param local the address that the client connected to, which is never a wildcard
 */
public record Peer(InetSocketAddress remote, InetSocketAddress local) {
  /** The client's address and port, for a log line. */
  @Override
  public String toString() {
    return HostAndPort.fromParts(remote.getHostString(), remote.getPort()).toString();
  }
}
