package org.thriftstore.cql.write;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.Combinations;
import org.thriftstore.cql.plan.Execution;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;

/**
 * The planned primary key of a write.
 *
 * @param clustering one value for each of the leading clustering columns
 */
record RowAddress(CellLayout layout, List<Choices> partitionKey, List<Choices> clustering) {
  List<Bytes> keys(Execution execution) {
    List<List<List<Bytes>>> parts = new ArrayList<>(partitionKey.size());
    for (Choices part : partitionKey) {
      List<List<Bytes>> choices = new ArrayList<>(1);
      for (Bytes value : part.evaluate(execution)) {
        choices.add(List.of(present(value, layout.view().partitionKey().get(parts.size()))));
      }
      parts.add(choices);
    }
    return Combinations.keys(parts, layout);
  }

  List<Bytes> clusteringValues(Execution execution) {
    List<Bytes> values = new ArrayList<>(clustering.size());
    for (Choices part : clustering) {
      Bytes value =
          present(part.evaluate(execution).get(0), layout.view().clustering().get(values.size()));
      if (value.isEmpty() && layout.table().isSuper()) {
        throw invalid("A super column or subcolumn must not have an empty name");
      }
      values.add(value);
    }
    return values;
  }

  private static Bytes present(@Nullable Bytes value, CqlColumn column) {
    if (value == null) {
      throw invalid("Invalid null value in condition for column " + column);
    }
    return value;
  }
}
