package org.thriftstore.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The result of running the command line in this JVM. */
public record Invocation(int status, String out, String err) {
  public static Invocation of(Object... arguments) {
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine(words)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(words);
    return new Invocation(status, out.toString(), err.toString());
  }
}
