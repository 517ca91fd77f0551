package org.thriftstore.store.mapdb.snapshot;

import java.nio.file.Path;

/**
 * A copy of a store, or of some of its tables, which opens as a data directory.
 *
 * @param bytes its size, most of which it shares with the store until compaction replaces the files
 */
public record Snapshot(String name, Path directory, long bytes) {}
