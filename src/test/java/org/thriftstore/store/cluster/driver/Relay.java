package org.thriftstore.store.cluster.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Passes connections on a loopback port on to a node, and can hold up what mentions a word. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile String slowWord;
  private volatile Duration delay;

  Relay(InetSocketAddress node) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(node.getAddress(), node.getPort());
            sockets.addAll(List.of(client, server));
            start(() -> pass(client, server));
            start(() -> pass(server, client));
          }
        });
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  void holdUp(String word, Duration time) {
    delay = time;
    slowWord = word;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each task ends when its socket is closed.
  private void start(Callable<Void> task) {
    threads.submit(task);
  }

  private Void pass(Socket from, Socket to) throws IOException, InterruptedException {
    try (to) {
      byte[] buffer = new byte[1 << 16];
      for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
        if (slowWord != null && new String(buffer, 0, length, UTF_8).contains(slowWord)) {
          Thread.sleep(delay.toMillis());
        }
        to.getOutputStream().write(buffer, 0, length);
      }
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }
}
