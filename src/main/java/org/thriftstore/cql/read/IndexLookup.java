package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.types.composite.Composites;

/** An index, and the restriction that says what to look up in it. */
record IndexLookup(Index index, CqlColumn column, Restriction restriction) {
  Bytes term(Execution execution) {
    List<Bytes> operand = restriction.operand(execution);
    Bytes term =
        restriction.operator() == Operator.CONTAINS_ENTRY
            ? Composites.of(operand.get(0), operand.get(1))
            : operand.get(restriction.columns().indexOf(column));
    if (term.length() > CellLayout.MAX_BYTES) {
      throw invalid("Index expression values may not be larger than 64K");
    }
    return term;
  }
}
