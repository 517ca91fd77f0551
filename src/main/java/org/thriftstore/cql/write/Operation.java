package org.thriftstore.cql.write;

import java.util.function.Consumer;
import org.thriftstore.model.schema.CqlColumn;

/** What a statement does to one column. */
record Operation(CqlColumn column, Consumer<RowChanges> effect) {}
