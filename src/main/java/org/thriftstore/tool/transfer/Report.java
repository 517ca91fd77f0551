package org.thriftstore.tool.transfer;

import java.io.PrintWriter;
import java.util.Locale;
import org.thriftstore.tool.client.Printable;
import org.thriftstore.tool.client.Progress;

/** Where a transfer says what it did, and where it draws its progress. */
public record Report(PrintWriter results, PrintWriter progress) {
  public void line(String text) {
    results.println(Printable.escape(text));
    results.flush();
  }

  public Progress start(String task) {
    return new Progress(Printable.escape(task), progress);
  }

  /** Such as "1 row" or "2,000 rows". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
