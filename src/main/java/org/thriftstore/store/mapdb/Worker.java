package org.thriftstore.store.mapdb;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.EmergencyStop;

/** A background thread that runs a chore when signalled, and at least once in each period. */
public final class Worker {
  /**
   * The work. After a failure of the disk it is tried again. Any other failure is a bug or a lack
   * of memory, and trips the emergency stop.
   */
  public interface Chore {
    void run() throws IOException;
  }

  private final String name;
  private final Signal signal;
  private final EmergencyStop stop;
  private final Thread thread;
  private volatile boolean stopping;

  public Worker(String name, Signal signal, Duration period, EmergencyStop stop, Chore chore) {
    this.name = name;
    this.signal = signal;
    this.stop = stop;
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
      } catch (IOException | RequestException e) {
        // A full disk fails every try, and one line says it all.
        if (!e.toString().equals(lastFailure) && !stop.isTripped() && !stopping) {
          LoggerFactory.getLogger(Worker.class)
              .error("The {} failed, and will be tried again: {}", name, e.toString());
        }
        lastFailure = e.toString();
      } catch (RuntimeException | Error e) {
        stop.trip(e);
      }
    }
  }

  /** Lets the chore that is running be the last. Its failure is then no news. */
  void retire() {
    stopping = true;
    signal.raise();
  }

  public void stop() {
    retire();
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
