package org.thriftstore.legacy.commitlog;

import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.RowPieces;

/** What one mutation did to one table. */
public record LoggedUpdate(OldTable table, LogPosition position, RowPieces update) {}
