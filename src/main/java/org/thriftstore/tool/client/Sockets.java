package org.thriftstore.tool.client;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** Opens a client's socket, with TLS if asked. */
final class Sockets {
  private Sockets() {}

  static Socket open(HostAndPort address, ClientOptions options) throws IOException {
    int timeoutMillis = Math.toIntExact(options.timeout().toMillis());
    Socket socket = new Socket();
    try {
      socket.connect(new InetSocketAddress(address.getHost(), address.getPort()), timeoutMillis);
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(timeoutMillis);
      SSLContext tls = options.tls();
      if (tls == null) {
        return socket;
      }
      SSLSocket secured =
          (SSLSocket)
              tls.getSocketFactory()
                  .createSocket(socket, address.getHost(), address.getPort(), true);
      if (options.verifyHostName()) {
        SSLParameters parameters = secured.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secured.setSSLParameters(parameters);
      }
      secured.startHandshake();
      return secured;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** The cause in a few words. */
  static String explain(IOException failure, ClientOptions options) {
    if (failure instanceof UnknownHostException) {
      return "unknown host";
    }
    if (failure instanceof SocketTimeoutException) {
      return "no answer in " + options.timeout().toMillis() + " ms";
    }
    String message = String.valueOf(Throwables.getRootCause(failure).getMessage());
    return failure instanceof SSLException ? "TLS failed: " + message : message;
  }
}
