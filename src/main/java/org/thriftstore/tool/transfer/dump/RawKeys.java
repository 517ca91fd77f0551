package org.thriftstore.tool.transfer.dump;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.regex.Pattern;
import org.thriftstore.model.RequestException;
import org.thriftstore.tool.transfer.Json;

/**
 * Makes JSON of a dump that is an object of rows. Cassandra 0.6 writes each key between quotes as
 * it is, and later releases write hexadecimal, so a backslash or a quote there is part of the key.
 */
final class RawKeys extends Reader {
  private static final int MAX_KEY_CHARACTERS = 0xFFFF;
  private static final int MAX_GAP_CHARACTERS = 256;
  private static final Pattern AFTER_KEY = Pattern.compile("\\s*:\\s*[\\[{]");
  private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\u\\p{XDigit}{4}");

  private final BufferedReader in;
  private CharBuffer escaped = CharBuffer.allocate(0);
  private boolean isObject;
  private int depth;
  private boolean inString;
  private boolean afterBackslash;

  RawKeys(BufferedReader in) {
    this.in = in;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (depth > 0 && !isObject) {
      return in.read(buffer, offset, length);
    }
    int count = 0;
    for (int next; count < length && (next = next()) >= 0; ) {
      buffer[offset + count++] = (char) next;
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  private int next() throws IOException {
    if (escaped.hasRemaining()) {
      return escaped.get();
    }
    int next = in.read();
    if (inString) {
      inString = afterBackslash || next != '"';
      afterBackslash = !afterBackslash && next == '\\';
    } else if (next == '"' && isObject && depth == 1) {
      escaped = CharBuffer.wrap(readKey());
      return escaped.get();
    } else if (next == '"') {
      inString = true;
    } else if (next == '{' || next == '[') {
      isObject |= depth++ == 0 && next == '{';
    } else if (next == '}' || next == ']') {
      depth--;
    }
    return next;
  }

  /** Reads to the quote that a row's columns follow. Without one, gives the text as it stands. */
  private String readKey() throws IOException {
    StringBuilder key = new StringBuilder();
    for (int next; key.length() <= MAX_KEY_CHARACTERS && (next = in.read()) >= 0; ) {
      if (next == '"' && columnsFollow()) {
        if (UNICODE_ESCAPE.matcher(key).find()) {
          throw RequestException.invalid(
              "the key %s may be as Cassandra 0.6 wrote it, or escaped by a JSON tool. Give 'adopt' the SSTable itself"
                  .formatted(key));
        }
        return Json.GSON.toJson(key.toString());
      }
      key.append((char) next);
    }
    return "\"" + key;
  }

  private boolean columnsFollow() throws IOException {
    in.mark(MAX_GAP_CHARACTERS);
    StringBuilder gap = new StringBuilder();
    for (int next; gap.length() < MAX_GAP_CHARACTERS && (next = in.read()) >= 0; ) {
      gap.append((char) next);
      if (next != ':' && !Character.isWhitespace(next)) {
        break;
      }
    }
    in.reset();
    return AFTER_KEY.matcher(gap).matches();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
