package org.thriftstore.tool.shell;

import java.io.PrintWriter;
import org.thriftstore.tool.client.Printable;

/** Where results go. Every line passes here, so no control character reaches the terminal. */
record Output(PrintWriter writer) {
  void line(String text) {
    writer.println(Printable.escape(text));
  }
}
