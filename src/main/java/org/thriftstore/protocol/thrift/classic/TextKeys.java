package org.thriftstore.protocol.thrift.classic;

import com.google.common.base.Utf8;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Store;

/**
 * Finds the rows that came from Cassandra 0.6 under keys that are not UTF-8. It decoded such a key
 * with replacement characters, and stored that text. Any other row keeps its key's own bytes, so
 * that two keys never come to share a new row.
 */
record TextKeys(Session session, String keyspace, Permission permission) {
  static TextKeys toRead(Session session, String keyspace) {
    return new TextKeys(session, keyspace, Permission.READ);
  }

  static TextKeys toWrite(Session session, String keyspace) {
    return new TextKeys(session, keyspace, Permission.WRITE);
  }

  /** The key under which the table keeps the row that a client calls so. */
  Bytes find(String tableName, Bytes key) {
    if (isText(key)) {
      return key;
    }
    Table table = session.table(keyspace, tableName, permission);
    Store store = session.storeOf(table);
    Bytes decoded = Bytes.utf8(key.toUtf8());
    return isListed(store, table, decoded) && !hasCells(store, table, key) ? decoded : key;
  }

  List<Bytes> find(String tableName, List<Bytes> keys) {
    return keys.stream().map(key -> find(tableName, key)).toList();
  }

  /** A batch's parts, by key and table. */
  <T> Map<Bytes, Map<String, List<T>>> find(Map<Bytes, Map<String, List<T>>> batch) {
    if (batch.keySet().stream().allMatch(TextKeys::isText)) {
      return batch;
    }
    Map<Bytes, Map<String, List<T>>> found = new LinkedHashMap<>();
    batch.forEach(
        (key, partsByTable) ->
            partsByTable.forEach(
                (table, parts) ->
                    found
                        .computeIfAbsent(find(table, key), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(table, unused -> new ArrayList<>())
                        .addAll(parts)));
    return found;
  }

  private static boolean isText(Bytes key) {
    return Utf8.isWellFormed(key.array(), key.offset(), key.length());
  }

  /** A scan lists a deleted row too, so that writes go on meeting its deletion. */
  private static boolean isListed(Store store, Table table, Bytes key) {
    RowRange.Bound at = RowRange.Bound.atKey(store.partitioner(), key, true);
    return !store
        .scan(table, new RowRange(at, at), firstCell(), 1, Consistency.LOCAL_QUORUM)
        .take(1)
        .isEmpty();
  }

  private static boolean hasCells(Store store, Table table, Bytes key) {
    try {
      store.partitioner().tokenOf(key);
    } catch (RequestException e) {
      return false; // This partitioner places only text.
    }
    return !store.slice(table, key, firstCell(), Consistency.LOCAL_QUORUM).take(1).isEmpty();
  }

  private static Slice firstCell() {
    return Slice.of(NameRange.ALL, false, 1);
  }
}
