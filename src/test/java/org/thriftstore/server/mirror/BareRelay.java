package org.thriftstore.server.mirror;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Passes framed calls on and their replies back. Unlike {@link Cable}, it has one thread for each
 * client and scans nothing, so it costs only the hop.
 */
final class BareRelay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final InetSocketAddress target;

  BareRelay(InetSocketAddress target) throws IOException {
    this.target = target;
    threads.execute(this::accept);
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        threads.execute(() -> relay(client));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private void relay(Socket client) {
    try (client;
        Socket server = new Socket(target.getAddress(), target.getPort())) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      byte[] frame = new byte[64 << 10];
      while (pass(client, server, frame)) {
        pass(server, client, frame);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean pass(Socket from, Socket to, byte[] frame) throws IOException {
    int length = 0;
    while (length < Integer.BYTES || length < Integer.BYTES + Ints.fromByteArray(frame)) {
      int count = from.getInputStream().read(frame, length, frame.length - length);
      if (count <= 0) {
        return false;
      }
      length += count;
    }
    to.getOutputStream().write(frame, 0, length);
    return true;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
