package org.thriftstore.store.mapdb.write;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowUpdate;

/** Puts changes to one table into the form in which they are stored. */
public record ChangeEncoder(DataType comparator, long nowSeconds) {
  public Entry cell(Change.Put put) {
    return Entry.ofCell(EntryKeys.ofCell(put.name(), comparator), put.toCell(nowSeconds));
  }

  /** A counter, given the increment from zero that makes its total. */
  public Entry counter(Change.Increment total, long timestamp) {
    return cell(new Change.Put(total.name(), Bytes.ofLong(total.delta()), timestamp, 0));
  }

  public Entry tombstone(Change.DeleteCell delete, long timestamp) {
    return Entry.ofDeletion(
        EntryKeys.ofCell(delete.name(), comparator), timestamp, orNow(delete.deletedAtSeconds()));
  }

  /** Its span may be empty, and must then be left out. */
  public RowUpdate.DeletedSpan span(Change.DeleteRange delete, long timestamp) {
    return new RowUpdate.DeletedSpan(
        CellSpan.of(delete.range(), comparator), timestamp, orNow(delete.deletedAtSeconds()));
  }

  private long orNow(long seconds) {
    return seconds == Change.FROM_NOW ? nowSeconds : seconds;
  }
}
