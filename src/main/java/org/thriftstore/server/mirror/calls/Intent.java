package org.thriftstore.server.mirror.calls;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.schema.Table;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.store.RowMutation;

/** What a write would have done, which a {@link RehearsalStore} throws in place of doing it. */
final class Intent extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient List<RowMutation> mutations;
  final Consistency consistency;

  /** False if it depends on what a row holds. The one mutation then only names that row. */
  final boolean isPlain;

  Intent(List<RowMutation> mutations, Consistency consistency, boolean isPlain) {
    super(null, null, false, false);
    this.mutations = mutations;
    this.consistency = consistency;
    this.isPlain = isPlain;
  }

  static Intent toRead(Table table, Bytes key, Consistency consistency) {
    return new Intent(List.of(new RowMutation(table, key, List.of())), consistency, false);
  }

  static RowId idOf(RowMutation mutation) {
    return new RowId(mutation.table().qualifiedName(), mutation.key());
  }
}
