package org.thriftstore.legacy.stream;

import java.util.List;
import java.nio.file.Path;

/**
 * Changes to one row, in no order, such as a commit log holds.
 *
 * @param file where they come from
 */
public record RowUpdate(Path file, RowHead head, List<Piece> pieces) {}
