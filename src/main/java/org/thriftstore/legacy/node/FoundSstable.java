package org.thriftstore.legacy.node;

import static java.util.Objects.requireNonNullElse;

import org.thriftstore.legacy.sstable.SstableName;
import org.thriftstore.legacy.stream.ReleaseLine;

/** An SSTable, and where it was found. */
record FoundSstable(SstableFolder folder, SstableName name) {
  String keyspace() {
    return folder.keyspaceOf(name);
  }

  String table() {
    return folder.tableOf(name);
  }

  /** What its own name or else its folder says. */
  String namedKeyspace() {
    return requireNonNullElse(name.keyspace(), keyspace());
  }

  String qualifiedName() {
    return namedKeyspace() + "." + table();
  }

  boolean isOf(SstableFolder.Kind kind) {
    return folder.kind() == kind;
  }

  /** 1.0 and 1.1 share a version of the format, but not the names of their files. */
  ReleaseLine release() {
    ReleaseLine release = name.version().release();
    return name.keyspace() != null && !release.isAtLeast(ReleaseLine.V1_1)
        ? ReleaseLine.V1_1
        : release;
  }
}
