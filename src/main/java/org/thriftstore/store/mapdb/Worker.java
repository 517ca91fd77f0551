package org.thriftstore.store.mapdb;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.RequestException;

/** A background thread that runs a chore when signalled, and at least once in each period. */
public final class Worker {
  /** The work. A failure is logged, and the work is tried again. */
  public interface Chore {
    void run() throws IOException;
  }

  private final String name;
  private final Signal signal;
  private final Thread thread;
  private volatile boolean stopping;

  public Worker(String name, Signal signal, Duration period, Chore chore) {
    this.name = name;
    this.signal = signal;
    thread = new Thread(() -> loop(period, chore), "thriftstore-" + name);
    thread.setDaemon(true);
  }

  public void start() {
    thread.start();
  }

  private void loop(Duration period, Chore chore) {
    String lastFailure = "";
    for (signal.await(period); !stopping; signal.await(period)) {
      try {
        chore.run();
        lastFailure = "";
      } catch (CancellationException stoppedOrDropped) {
        lastFailure = "";
      } catch (IOException | RuntimeException | Error e) {
        // A full disk fails every try, and one line says it all.
        if (!e.toString().equals(lastFailure)) {
          logFailure(e);
        }
        lastFailure = e.toString();
      }
    }
  }

  private void logFailure(Throwable failure) {
    boolean isBug = !(failure instanceof IOException || failure instanceof RequestException);
    LoggerFactory.getLogger(Worker.class)
        .error(
            "The " + name + " failed, and will be tried again: " + failure, isBug ? failure : null);
  }

  public void stop() {
    stopping = true;
    signal.raise();
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
