package org.thriftstore.cql.plan;

import static org.thriftstore.model.RequestException.invalid;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.collection.CollectionFormat;

/**
 * A term that has been checked against the type that receives it. Its values are valid for that
 * type. A collection is in the {@link CollectionFormat#NATIVE} format, and in order.
 */
public interface Expression {
  /** The value, or null for CQL's null. An unset marker is refused. */
  @Nullable Bytes evaluate(Execution execution);

  /** Whether this is a marker that the client left unset. */
  default boolean isUnset(Execution execution) {
    return false;
  }

  /** The value, where null is refused with these words and the subject after them. */
  default Bytes require(Execution execution, String refusal, Object subject) {
    Bytes value = evaluate(execution);
    if (value == null) {
      throw invalid(refusal + subject);
    }
    return value;
  }
}
