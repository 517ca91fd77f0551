package org.thriftstore.legacy.stream;

import java.nio.file.Path;
import java.util.List;

/**
 * Changes to one row, in no order, such as a commit log holds.
 *
 * @param file where they come from
 */
public record RowPieces(Path file, RowHead head, List<Piece> pieces) {}
