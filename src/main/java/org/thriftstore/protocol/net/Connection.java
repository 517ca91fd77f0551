package org.thriftstore.protocol.net;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;

/**
 * One client's socket. Its own thread reads; any thread may write, one at a time. Nothing is
 * buffered here, so each read or write of an ordinary size is one system call.
 */
public final class Connection {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  /** The JDK keeps for each thread a native buffer as large as its largest read or write. */
  private static final int MAX_TRANSFER_BYTES = 32 * 1024;

  /** Connections past this many transfer less at a time, to bound the sum of those buffers. */
  private static final int CROWD = 1024;

  private static final int CROWDED_TRANSFER_BYTES = 8 * 1024;

  private static final int TLS_HANDSHAKE_RECORD = 0x16;

  private final Socket socket;
  private final Peer peer;
  private final Limits limits;
  private final int transferBytes;
  private final MemoryBudget.Account memory;
  private final StallClock reading = new StallClock();
  private final StallClock writing = new StallClock();
  private Socket transport;
  private InputStream input;
  private OutputStream output;
  private volatile boolean stopping;

  Connection(Socket socket, Network network) throws IOException {
    this.socket = socket;
    this.transport = socket;
    socket.setTcpNoDelay(true);
    socket.setKeepAlive(true);
    this.peer =
        new Peer(
            (InetSocketAddress) socket.getRemoteSocketAddress(),
            (InetSocketAddress) socket.getLocalSocketAddress());
    this.limits = network.limits();
    this.transferBytes =
        network.connectionCount() > CROWD ? CROWDED_TRANSFER_BYTES : MAX_TRANSFER_BYTES;
    this.memory = network.memory().newAccount();
    this.input = socket.getInputStream();
    this.output = socket.getOutputStream();
  }

  public Peer peer() {
    return peer;
  }

  public Limits limits() {
    return limits;
  }

  /** This connection's share of the memory budget, for its own thread. It is closed with it. */
  public MemoryBudget.Account memory() {
    return memory;
  }

  /**
   * Waits, however long it takes, for the first bytes of a request.
   *
   * @return how many were read, or -1 if the client has left or the server is stopping
   */
  public int awaitRequest(byte[] buffer, int offset, int length) throws IOException {
    reading.reset();
    return stopping ? -1 : input.read(buffer, offset, Math.min(length, transferBytes));
  }

  /**
   * Reads at least one more byte of a request that has begun, and returns how many.
   *
   * @throws IOException also if the client has left, or has stalled for too long
   */
  public int readMore(byte[] buffer, int offset, int length) throws IOException {
    reading.block();
    int count = input.read(buffer, offset, Math.min(length, transferBytes));
    reading.unblock(count);
    if (count < 0) {
      throw new EOFException("The connection ended in the middle of a request");
    }
    return count;
  }

  /** Writes it all. A client that stops reading is disconnected. */
  public void write(Bytes bytes) throws IOException {
    for (int done = 0; done < bytes.length(); ) {
      int count = Math.min(bytes.length() - done, transferBytes);
      writing.reset();
      writing.block();
      output.write(bytes.array(), bytes.offset() + done, count);
      writing.unblock(count);
      done += count;
    }
  }

  /**
   * Ends the connection after a last reply. To close with unread input would reset it and could
   * lose that reply, so this discards input until the client closes too, or the stall timeout
   * passes.
   */
  public void linger() throws IOException {
    memory.release();
    reading.reset();
    reading.block();
    transport.shutdownOutput();
    input.transferTo(OutputStream.nullOutputStream());
  }

  /** Closes the socket at once, from any thread. */
  public void abort() {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("Could not close the connection from {}", peer, e);
    }
  }

  /** Returns false if the client left without a word, as a port check does. */
  boolean startTls(ServerTls tls) throws IOException {
    // A pooled client may shake hands only at its first call.
    byte[] first = new byte[1];
    if (awaitRequest(first, 0, 1) < 0) {
      return false;
    }
    if (first[0] != TLS_HANDSHAKE_RECORD) {
      throw new SSLException("this port takes only TLS, and the client does not use it");
    }
    SSLSocket secured =
        (SSLSocket)
            tls.context()
                .getSocketFactory()
                .createSocket(socket, new ByteArrayInputStream(first), true);
    secured.setNeedClientAuth(tls.needsClientCertificate());
    reading.block();
    secured.startHandshake();
    reading.unblock(0);
    transport = secured;
    input = secured.getInputStream();
    output = secured.getOutputStream();
    return true;
  }

  /** Lets a request that is running send its reply, and takes no more. */
  void stopReading() {
    stopping = true;
    try {
      socket.shutdownInput();
    } catch (IOException e) {
      abort();
    }
  }

  void abortIfStalled() {
    boolean inRequest = reading.hasStalled(limits.stallTimeout());
    if (!socket.isClosed() && (inRequest || writing.hasStalled(limits.stallTimeout()))) {
      LOG.warn(
          "Closed the connection from {}: it stalled for over {} ms while {}",
          peer,
          limits.stallTimeout().toMillis(),
          inRequest ? "sending a request" : "reading a reply");
      abort();
    }
  }
}
