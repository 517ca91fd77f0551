package org.thriftstore.store.cluster.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/** A statement being put together: its text, and the value of each of its markers. */
public final class Query {
  private final StringBuilder text = new StringBuilder(160);
  private final List<@Nullable Bytes> values = new ArrayList<>(8);
  private final List<Integer> markerOffsets = new ArrayList<>(8);

  public Query(String start) {
    text.append(start);
  }

  public Query add(String cql) {
    text.append(cql);
    return this;
  }

  /** Appends the text and then a marker. A null value leaves the marker unset. */
  public Query bind(String cql, @Nullable Bytes value) {
    markerOffsets.add(text.append(cql).length());
    text.append('?');
    values.add(value);
    return this;
  }

  String text() {
    return text.toString();
  }

  List<@Nullable Bytes> values() {
    return values;
  }

  /** The text with something else for each marker, which is given by its place among them. */
  String textWith(IntFunction<String> replacement) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int marker = 0; marker < markerOffsets.size(); marker++) {
      result.append(text, copied, markerOffsets.get(marker)).append(replacement.apply(marker));
      copied = markerOffsets.get(marker) + 1;
    }
    return result.append(text, copied, text.length()).toString();
  }

  /** About how many bytes its values take on the wire. */
  public long valueBytes() {
    long bytes = 0;
    for (Bytes value : values) {
      bytes += Integer.BYTES + (value == null ? 0 : value.length());
    }
    return bytes;
  }
}
