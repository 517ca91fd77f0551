package org.thriftstore.db.system;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.thriftstore.db.VirtualTable;

/** The tables of the keyspaces system and system_traces. */
public final class SystemTables {
  /**
   * Drivers choose their protocol version and their schema queries by this. Only 2.2 has both
   * version 4 of the native protocol and the schema tables that Thrift-era tools read.
   */
  static final String RELEASE_VERSION = "2.2.19";

  /** That of the same release. */
  static final String CQL_VERSION = "3.3.1";

  private SystemTables() {}

  public static List<VirtualTable> all() {
    return ImmutableList.<VirtualTable>builder()
        .addAll(NodeTables.all())
        .addAll(SchemaTables.all())
        .add(IndexTable.definition(), SizeTable.definition())
        .addAll(TraceTables.all())
        .build();
  }
}
