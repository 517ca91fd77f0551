package org.thriftstore.server.mirror.state;

import org.thriftstore.model.Bytes;
import org.thriftstore.tool.client.Printable;

/**
 * A row on both sides or, with an empty key, a whole table.
 *
 * @param table its qualified name, since the two sides share no id
 */
public record RowId(String table, Bytes key) {
  /** Every table at once. */
  public static final RowId EVERYTHING = whole("");

  private static final int MAX_SHOWN_BYTES = 128;

  public static RowId whole(String table) {
    return new RowId(table, Bytes.EMPTY);
  }

  public boolean isWhole() {
    return key.isEmpty();
  }

  /** For the operator: the key is shown as text if it is plain text, and otherwise in hex. */
  @Override
  public String toString() {
    Bytes shown = key.slice(0, Math.min(key.length(), MAX_SHOWN_BYTES));
    String text = shown.toUtf8();
    String spelt = text.matches("[ -~]*") ? "'" + text + "'" : "0x" + shown.toHex();
    return Printable.escape(table)
        + (isWhole() ? "" : " key " + spelt + (shown.length() < key.length() ? "..." : ""));
  }
}
