package org.thriftstore.tool.transfer.export;

import java.util.List;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.transfer.PlacedCell;

/** Some or all of a row's cells, as a file has them. A counter's value is its total. */
public record ImportedRow(Table table, List<PlacedCell> cells) {}
