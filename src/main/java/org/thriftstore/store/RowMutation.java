package org.thriftstore.store;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.Table;

/** Changes to one row, which are applied together and seen together. */
public record RowMutation(Table table, Bytes key, List<Change> changes) {}
