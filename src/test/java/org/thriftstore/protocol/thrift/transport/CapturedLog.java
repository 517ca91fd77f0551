package org.thriftstore.protocol.thrift.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Collects what is logged while it is open. */
public final class CapturedLog implements AutoCloseable {
  private final PrintStream original = System.err;
  private final ByteArrayOutputStream captured = new ByteArrayOutputStream();

  public CapturedLog() {
    System.setErr(new PrintStream(captured, true, UTF_8));
  }

  public String text() {
    return captured.toString(UTF_8);
  }

  void await(String text) {
    TransportFixture.await(() -> text().contains(text));
  }

  @Override
  public void close() {
    System.setErr(original);
  }
}
