package org.thriftstore.legacy.stream;

import org.thriftstore.model.NameRange;

/** A part of a row as a file holds it, before it has been put in order. */
public sealed interface Piece permits Atom, Piece.DeletedRange {
  /** A range deletion that may overlap others. */
  record DeletedRange(NameRange range, DeletionTime deletion) implements Piece {}
}
