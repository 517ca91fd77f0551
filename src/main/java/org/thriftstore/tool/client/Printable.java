package org.thriftstore.tool.client;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a server's names and values from acting on a terminal, or from faking a line of output. */
public final class Printable {
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private Printable() {}

  /** Spells out control characters, in the way that a cassandra-cli string reads them. */
  public static String escape(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(spell(found.group().charAt(0))));
  }

  private static String spell(char control) {
    return switch (control) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u%04x".formatted((int) control);
    };
  }
}
