package org.thriftstore.cql.version2;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.columns.RowWrite;
import org.thriftstore.model.Bytes;

/** Runs a write or a batch. All of it is checked before any of it is applied. */
final class Cql2Writes {
  private final Cql2Run run;
  private final List<RowWrite> rows = new ArrayList<>();

  private Cql2Writes(Cql2Run run) {
    this.run = run;
  }

  static void apply(Cql2Run run, Cql2Syntax.Modifications batch) {
    Cql2Writes writes = new Cql2Writes(run);
    for (Cql2Syntax.Modify write : batch.writes()) {
      Long given = batch.timestamp() == null ? write.using().timestamp() : batch.timestamp();
      // Each write has a time of its own, so that the later one of a batch wins.
      writes.add(write, given == null ? run.session().database().nextTimestampMicros() : given);
    }
    RowWrite.applyAll(writes.rows, false, batch.consistency());
  }

  private void add(Cql2Syntax.Modify write, long timestamp) {
    Cql2Table table = run.open(write.table(), Permission.WRITE);
    for (Bytes key : table.keys(write.keys())) {
      run.spend(key.length());
      RowWrite row = new RowWrite(table.thrift(), key, write.edits().size());
      if (write.edits().isEmpty()) {
        row.deletePath(null, null, timestamp);
      }
      for (Map.Entry<Cql2Term, Cql2Syntax.Edit> edit : write.edits().entrySet()) {
        Bytes name = table.name(edit.getKey());
        Bytes value = Bytes.EMPTY;
        if (edit.getValue() instanceof Cql2Syntax.Assign assign) {
          table.thrift().requireCounters(false);
          value = table.value(name, assign.value());
          row.put(null, name, value, timestamp, write.using().ttlSeconds(), null);
        } else if (edit.getValue() instanceof Cql2Syntax.Increase increase) {
          row.add(null, name, increase.delta());
        } else {
          row.deletePath(null, name, timestamp);
        }
        run.spend((long) name.length() + value.length());
      }
      rows.add(row);
    }
  }
}
