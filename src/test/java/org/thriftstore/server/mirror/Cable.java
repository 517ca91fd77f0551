package org.thriftstore.server.mirror;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** A loopback port that passes bytes to a server, and can be cut or made to lose a reply. */
final class Cable implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicReference<String> fatalWord = new AtomicReference<>();
  private volatile InetSocketAddress target;

  Cable(InetSocketAddress target) throws IOException {
    this.target = target;
    start(this::accept);
  }

  HostAndPort address() {
    return HostAndPort.fromParts("127.0.0.1", listener.getLocalPort());
  }

  void cut() {
    target = null;
    sockets.forEach(this::hangUp);
  }

  void plugInto(InetSocketAddress server) {
    target = server;
  }

  /** Hangs up in place of the next reply to a call of that name. */
  void loseReplyTo(String call) {
    fatalWord.set("\0" + (char) call.length() + call);
  }

  private void accept() {
    while (!listener.isClosed()) {
      Socket near = null;
      try {
        near = listener.accept();
        connect(near);
      } catch (IOException e) {
        hangUp(near);
      }
    }
  }

  private void connect(Socket near) throws IOException {
    InetSocketAddress server = target;
    if (server == null) {
      throw new IOException("cut");
    }
    Socket far = new Socket(server.getAddress(), server.getPort());
    for (Socket socket : List.of(near, far)) {
      socket.setTcpNoDelay(true);
      sockets.add(socket);
    }
    start(() -> pump(near, far, false));
    start(() -> pump(far, near, true));
  }

  private void pump(Socket from, Socket to, boolean carriesReplies) {
    byte[] buffer = new byte[16384];
    try {
      for (int count; (count = from.getInputStream().read(buffer)) > 0 && target != null; ) {
        String word = fatalWord.get();
        if (carriesReplies
            && word != null
            && new String(buffer, 0, count, StandardCharsets.ISO_8859_1).contains(word)
            && fatalWord.compareAndSet(word, null)) {
          return;
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException e) {
      // One end has hung up.
    } finally {
      hangUp(from);
      hangUp(to);
    }
  }

  private void hangUp(Socket socket) {
    if (socket != null) {
      sockets.remove(socket);
      try {
        socket.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "cable");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
