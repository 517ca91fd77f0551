package org.thriftstore.tool.client;

import java.io.PrintWriter;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar. On a terminal it is redrawn in place; in a log it takes a line now and then. */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 79;
  private static final int TERMINAL_INTERVAL_MILLIS = 200;
  private static final int LOG_INTERVAL_MILLIS = 5_000;

  private final PrintWriter output;
  private final boolean isTerminal;
  private final ProgressBar bar;
  private boolean hasStarted;
  private boolean isClosed;

  @SuppressWarnings("SystemConsoleNull") // JDK 17 has no Console.isTerminal.
  public Progress(String task, PrintWriter output) {
    this.output = output;
    this.isTerminal = System.console() != null;
    Consumer<String> draw = this::draw;
    bar =
        ProgressBar.builder()
            .setTaskName(task)
            .setInitialMax(100)
            .setStyle(ProgressBarStyle.ASCII)
            .continuousUpdate()
            .setUpdateIntervalMillis(isTerminal ? TERMINAL_INTERVAL_MILLIS : LOG_INTERVAL_MILLIS)
            .setConsumer(new DelegatingProgressBarConsumer(draw, WIDTH))
            .build();
  }

  /**
   * Moves the bar.
   *
   * @param fraction how much is done, from 0 to 1, or NaN if that is not known
   */
  public void update(double fraction, String detail) {
    if (Double.isNaN(fraction)) {
      bar.maxHint(-1);
    } else {
      bar.stepTo((long) (100 * fraction));
    }
    bar.setExtraMessage(detail);
  }

  /** The first drawing is left out, so that short work shows no bar. */
  private synchronized void draw(String line) {
    if (hasStarted && !isClosed) {
      output.print(isTerminal ? "\r" + line : line + System.lineSeparator());
      output.flush();
    }
    hasStarted = true;
  }

  /** Takes the bar off the terminal. */
  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
      if (isTerminal) {
        output.print("\r" + " ".repeat(WIDTH) + "\r");
        output.flush();
      }
    }
    bar.close();
  }
}
