package org.thriftstore.server.monitor;

import org.jspecify.annotations.Nullable;
import org.thriftstore.store.StoreStatistics;

/** What an operator can be told of an engine. */
public interface EngineView {
  /** Where the data is. */
  String place();

  /** Why it cannot serve just now, or null. */
  @Nullable String problem();

  /** Null if the data is in a cluster. */
  @Nullable StoreStatistics statistics();

  /** On the data's disk, or 0 if the data is in a cluster. */
  long freeBytes();
}
