package org.thriftstore.store.cluster.driver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/** A statement being put together: its text, and the value of each of its markers. */
public final class Query {
  private final StringBuilder text = new StringBuilder(160);
  private final List<@Nullable Bytes> values = new ArrayList<>(8);

  public Query(String start) {
    text.append(start);
  }

  public Query add(String cql) {
    text.append(cql);
    return this;
  }

  /** Appends the text and then a marker. A null value leaves the marker unset. */
  public Query bind(String cql, @Nullable Bytes value) {
    text.append(cql).append('?');
    values.add(value);
    return this;
  }

  String text() {
    return text.toString();
  }

  List<@Nullable Bytes> values() {
    return values;
  }
}
