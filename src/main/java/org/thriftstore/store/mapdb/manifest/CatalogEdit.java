package org.thriftstore.store.mapdb.manifest;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;

/**
 * The difference between two catalogs.
 *
 * @param changed the keyspaces that are new or differ, with only the tables that are new or differ
 * @param droppedTables their names, by the name of a keyspace in {@code changed}
 */
record CatalogEdit(
    Catalog changed, List<String> droppedKeyspaces, Map<String, List<String>> droppedTables) {
  static final CatalogEdit NONE = new CatalogEdit(Catalog.EMPTY, List.of(), Map.of());

  /** Null if they differ in more than their keyspaces. */
  static @Nullable CatalogEdit between(Catalog before, Catalog after) {
    // At a start they are one object, and a record's own equals is slow to link.
    if (Objects.equals(before, after)) {
      return NONE;
    }
    Map<String, Keyspace> changed = new HashMap<>();
    Map<String, List<String>> droppedTables = new TreeMap<>();
    for (Keyspace keyspace : after.keyspaces().values()) {
      Keyspace old = before.keyspaces().get(keyspace.name());
      if (!keyspace.equals(old)) {
        Map<String, Table> oldTables = old == null ? Map.of() : old.tables();
        changed.put(
            keyspace.name(),
            keyspace.withTables(
                Maps.filterValues(
                    keyspace.tables(), table -> !table.equals(oldTables.get(table.name())))));
        droppedTables.put(keyspace.name(), missingFrom(keyspace.tables(), oldTables));
      }
    }
    CatalogEdit edit =
        new CatalogEdit(
            new Catalog(changed),
            missingFrom(after.keyspaces(), before.keyspaces()),
            droppedTables);
    return applyAll(before, List.of(edit)).equals(after) ? edit : null;
  }

  private static List<String> missingFrom(Map<String, ?> now, Map<String, ?> earlier) {
    return List.copyOf(Sets.difference(earlier.keySet(), now.keySet()));
  }

  /** Takes time for the catalog once, and not once for each edit. */
  static Catalog applyAll(Catalog start, List<CatalogEdit> edits) {
    Map<String, Keyspace> keyspaces = new HashMap<>(start.keyspaces());
    Map<String, Map<String, Table>> editedTables = new HashMap<>();
    for (CatalogEdit edit : edits) {
      for (String dropped : edit.droppedKeyspaces) {
        keyspaces.remove(dropped);
        editedTables.remove(dropped);
      }
      for (Keyspace keyspace : edit.changed.keyspaces().values()) {
        Keyspace old = keyspaces.put(keyspace.name(), keyspace);
        Map<String, Table> tables =
            editedTables.computeIfAbsent(
                keyspace.name(),
                unused -> new LinkedHashMap<>(old == null ? Map.of() : old.tables()));
        edit.droppedTables.getOrDefault(keyspace.name(), List.of()).forEach(tables::remove);
        tables.putAll(keyspace.tables());
      }
    }
    editedTables.forEach(
        (name, tables) ->
            keyspaces.put(name, requireNonNull(keyspaces.get(name)).withTables(tables)));
    return start.withKeyspaces(keyspaces);
  }
}
