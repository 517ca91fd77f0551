package org.thriftstore.cql;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.types.collection.CollectionFormat;

/**
 * How to run a statement.
 *
 * @param values all named, or none of them
 * @param serialConsistency used by conditional writes
 * @param pageSize the most rows in a result, or 0 or less for all of them
 * @param pagingState where the page before this one ended
 * @param defaultTimestamp for writes that name none; null leaves it to the server's clock
 * @param collectionFormat of the collections both in the values and in the result
 * @param memory pays for rows and cells as they are gathered
 */
public record QueryOptions(
    List<BoundValue> values,
    Consistency consistency,
    Consistency serialConsistency,
    int pageSize,
    @Nullable Bytes pagingState,
    @Nullable Long defaultTimestamp,
    CollectionFormat collectionFormat,
    RequestMemory memory) {

  public QueryOptions paidFrom(RequestMemory account) {
    return new QueryOptions(
        values,
        consistency,
        serialConsistency,
        pageSize,
        pagingState,
        defaultTimestamp,
        collectionFormat,
        account);
  }

  /** All the rows at once, at the server's own time. */
  public static QueryOptions unpaged(
      List<BoundValue> values, Consistency consistency, CollectionFormat collectionFormat) {
    return new QueryOptions(
        values,
        consistency,
        Consistency.SERIAL,
        0,
        null,
        null,
        collectionFormat,
        RequestMemory.UNBOUNDED);
  }
}
