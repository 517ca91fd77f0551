package org.thriftstore.protocol.net;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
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

  /**
   * How long a client may stand still with a large message, while another waits as long for memory.
   */
  private static final Duration CONTENDED_STALL = Duration.ofSeconds(2);

  private static final int LARGE_REQUEST_BYTES = 64 * 1024;

  private final Network network;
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
  private volatile boolean gone;
  private volatile boolean inLargeRequest;
  private long requestBytes;

  /**
   * Held during a read, so that a stop can look for the end of the input without disturbing one.
   */
  private final Lock readLock = new ReentrantLock();

  Connection(Socket socket, Network network) throws IOException {
    this.network = network;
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
    requestBytes = 0;
    inLargeRequest = false;
    return stopping ? -1 : read(buffer, offset, length);
  }

  private int read(byte[] buffer, int offset, int length) throws IOException {
    readLock.lock();
    try {
      return input.read(buffer, offset, Math.min(length, transferBytes));
    } finally {
      readLock.unlock();
    }
  }

  /**
   * Reads at least one more byte of a request that has begun, and returns how many.
   *
   * @throws IOException also if the client has left, or has stalled for too long
   */
  public int readMore(byte[] buffer, int offset, int length) throws IOException {
    reading.block();
    int count = read(buffer, offset, length);
    reading.unblock(count);
    requestBytes += count;
    inLargeRequest = requestBytes >= LARGE_REQUEST_BYTES;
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
    readLock.lock();
    try {
      input.transferTo(OutputStream.nullOutputStream());
    } finally {
      readLock.unlock();
    }
  }

  /**
   * Call this with whatever a call threw. After an {@link Error} the server is not to be trusted.
   */
  public void noteFailure(Throwable thrown) {
    network.noteFailure(thrown);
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
    readLock.lock();
    try {
      secured.startHandshake();
    } finally {
      readLock.unlock();
    }
    reading.unblock(0);
    transport = secured;
    input = secured.getInputStream();
    output = secured.getOutputStream();
    return true;
  }

  /** Lets a request that is running send its reply, and takes no more. */
  void stopReading() {
    stopping = true;
    boolean isBusy = readLock.tryLock();
    try {
      gone = isBusy && inputHasEnded();
      socket.shutdownInput();
    } catch (IOException e) {
      gone = true;
      abort();
    } finally {
      if (isBusy) {
        readLock.unlock();
      }
    }
  }

  /** It may swallow a byte, so nothing must be read afterwards. */
  private boolean inputHasEnded() throws IOException {
    socket.setSoTimeout(1);
    try {
      return socket.getInputStream().read() < 0;
    } catch (SocketTimeoutException stillThere) {
      return false;
    }
  }

  /** Whether {@link #stopReading} found that the client had left in the middle of a call. */
  boolean isGone() {
    return gone;
  }

  void abortIfStalled() {
    abortIfStalled(reading, inLargeRequest, "sending a request");
    // Replies of any size may be queued behind the one that is being written.
    abortIfStalled(writing, true, "reading a reply");
  }

  private void abortIfStalled(StallClock clock, boolean holdsMemory, String activity) {
    if (clock.hasStalled(limits.stallTimeout())) {
      abortAfterStall(limits.stallTimeout(), activity);
    } else if (holdsMemory
        && clock.hasStalled(CONTENDED_STALL)
        && network.memory().hasKeptWaiting(CONTENDED_STALL)) {
      abortAfterStall(CONTENDED_STALL, activity);
    }
  }

  private void abortAfterStall(Duration timeout, String activity) {
    if (!socket.isClosed()) {
      LOG.warn(
          "Closed the connection from {}: it stalled for over {} ms while {}{}",
          peer,
          timeout.toMillis(),
          activity,
          timeout.equals(limits.stallTimeout()) ? "" : ", and others were waiting for its memory");
      abort();
    }
  }
}
