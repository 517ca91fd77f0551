package org.thriftstore.legacy.commitlog;

import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.RowUpdate;
import org.thriftstore.legacy.stream.StoredTable;

/** What one mutation did to one table. */
public record LoggedUpdate(StoredTable table, LogPosition position, RowUpdate update) {}
