package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.Index;

/** An index, and the restriction that says what to look up in it. */
record IndexLookup(Index index, CqlColumn column, Restriction restriction) {
  Bytes term(Execution execution) {
    Bytes term = restriction.operand(execution).get(restriction.columns().indexOf(column));
    if (term.length() > CellLayout.MAX_BYTES) {
      throw invalid("Index expression values may not be larger than 64K");
    }
    return term;
  }
}
