package org.thriftstore.legacy.schema;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.schema.RingView.Member;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.Token;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.SchemaRow;
import org.thriftstore.model.types.Types;

/** What a node's system tables record. A node that lacks them has empty records. */
public final class NodeRecords {
  private static final ImmutableSet<Bytes> LOCATION_FIELDS =
      Stream.of("B", "Token", "Generation", "ClusterName", "Partioner")
          .map(Bytes::utf8)
          .collect(ImmutableSet.toImmutableSet());

  private final Map<UUID, List<SystemRow>> rows = new HashMap<>();
  private long schemaTimestamp = Long.MIN_VALUE;

  /** Reads those of {@link SystemLayouts#ALL} that are given. */
  public NodeRecords(List<Table> tables, Function<Table, RowStream> reader) {
    for (Table table : tables) {
      boolean isSchema = Ascii.toLowerCase(table.qualifiedName()).contains("schema");
      try (RowStream stream = reader.apply(table)) {
        rows.put(
            table.id(), SystemRow.readAll(table, stream, isSchema ? this::noteChange : time -> {}));
      }
    }
  }

  private void noteChange(long timestamp) {
    schemaTimestamp = Math.max(schemaTimestamp, timestamp);
  }

  /** When the schema last changed, which tells whose is the latest among a ring's nodes. */
  public long schemaTimestamp() {
    return schemaTimestamp;
  }

  /**
   * The schema, or null if the node stores none. Cassandra empties the tables of one generation
   * only when it has filled those of the next, so the older tables count while they have any.
   */
  public @Nullable FoundSchema schema() {
    FoundSchema old =
        FoundSchema.fromSchemaTables(name -> schemaRows(SystemLayouts.SCHEMA_TABLES, name));
    FoundSchema modern =
        FoundSchema.fromSystemSchema(name -> schemaRows(SystemLayouts.SYSTEM_SCHEMA, name));
    if (!modern.keyspaces().isEmpty() && !hasUsersTables(old)) {
      return modern;
    }
    return old.keyspaces().isEmpty()
        ? AvroSchema.read(key -> cells(SystemLayouts.AVRO_SCHEMA, key))
        : old;
  }

  private static boolean hasUsersTables(FoundSchema schema) {
    return schema.keyspaces().values().stream()
        .anyMatch(
            keyspace -> !FoundSchema.isSystem(keyspace.name()) && !keyspace.tables().isEmpty());
  }

  /** The types, in CQL, of the columns that Cassandra 3 has dropped from a table. */
  public Map<Bytes, String> droppedTypes(Table table) {
    Map<Bytes, String> types = new HashMap<>();
    for (SystemRow row : rowsOf(SystemLayouts.SYSTEM_SCHEMA, "dropped_columns")) {
      if (row.key().toUtf8().equals(table.keyspace())
          && row.text("table_name").equals(table.name())) {
        types.put(Bytes.utf8(row.text("column_name")), row.text("type"));
      }
    }
    return types;
  }

  /** Such as 2.1.22, or empty: before 1.0 it was not recorded. */
  public String releaseVersion() {
    return local("release_version")
        .orElseGet(() -> text(SystemLayouts.VERSIONS, "build", "version"));
  }

  public Optional<UUID> hostId() {
    return rowsOf(SystemLayouts.LOCAL).stream()
        .flatMap(row -> Stream.ofNullable(row.values().get(Bytes.utf8("host_id"))))
        .map(NodeRecords::uuid)
        .findFirst();
  }

  /** The partitioner's class name, or empty. */
  public String partitioner() {
    return local("partitioner")
        .orElseGet(() -> text(SystemLayouts.LOCATION_INFO, "L", "Partioner"));
  }

  /**
   * The last truncation of a table.
   *
   * @param position the end of what the commit log must not bring back
   * @param atMillis 0 where an early 1.2 did not record it
   */
  public record Truncation(LogPosition position, long atMillis) {
    public static final Truncation NONE = new Truncation(LogPosition.NONE, 0);

    private static Truncation of(Bytes record) {
      int timeAt = Long.BYTES + Integer.BYTES;
      return new Truncation(
          new LogPosition(record.longAt(0), record.intAt(Long.BYTES)),
          record.length() > timeAt ? record.longAt(timeAt) : 0);
    }
  }

  /** By the id of the table. */
  public Map<UUID, Truncation> truncations() {
    Map<UUID, Truncation> truncations = new HashMap<>();
    for (SystemRow local : rowsOf(SystemLayouts.LOCAL)) {
      local
          .elements("truncated_at")
          .forEach((id, record) -> truncations.put(uuid(id), Truncation.of(record)));
    }
    return truncations;
  }

  /** The generations of the table's SSTables that were being compacted, in 2.0 to 2.2. */
  public Set<Integer> compacting(Table table) {
    return rowsOf(SystemLayouts.COMPACTIONS).stream()
        .filter(row -> row.text("keyspace_name").equals(table.keyspace()))
        .filter(row -> row.text("columnfamily_name").equals(table.name()))
        .flatMap(row -> row.elements("inputs").keySet().stream())
        .map(generation -> generation.intAt(0))
        .collect(Collectors.toSet());
  }

  /** The ring, which has been in three places: see {@link #ringBefore12} for the older two. */
  public RingView ring(Partitioner partitioner) {
    List<SystemRow> local = rowsOf(SystemLayouts.LOCAL);
    if (local.isEmpty()) {
      return ringBefore12(partitioner);
    }
    boolean isOutside = local.get(0).text("bootstrapped").matches("IN_PROGRESS|DECOMMISSIONED");
    Member self = member("", local.get(0), partitioner);
    return new RingView(
        isOutside ? new Member("", Set.of(), "", "") : self,
        rowsOf(SystemLayouts.PEERS).stream()
            .map(peer -> member(Types.INET.format(peer.key()), peer, partitioner))
            .toList());
  }

  private static Member member(String address, SystemRow row, Partitioner partitioner) {
    Set<Token> tokens =
        row.elements("tokens").keySet().stream()
            .map(token -> partitioner.parse(token.toUtf8()))
            .collect(Collectors.toSet());
    return new Member(address, tokens, row.text("data_center"), row.text("rack"));
  }

  /**
   * The row "L" has the node's own token. From 0.7 the row "Ring" has the others' addresses by
   * token. In 0.6 "L" has their tokens by address.
   */
  private RingView ringBefore12(Partitioner partitioner) {
    BiFunction<String, Bytes, Member> member =
        (address, token) -> new Member(address, Set.of(partitioner.fromValue(token)), "", "");
    Map<Bytes, Bytes> location = cells(SystemLayouts.LOCATION_INFO, Bytes.utf8("L"));
    List<Member> peers = new ArrayList<>();
    cells(SystemLayouts.LOCATION_INFO, Bytes.utf8("Ring"))
        .forEach((token, address) -> peers.add(member.apply(Types.INET.format(address), token)));
    if (peers.isEmpty()
        && rowsOf(SystemLayouts.AVRO_SCHEMA).isEmpty()
        && releaseVersion().isEmpty()) {
      Maps.filterKeys(location, name -> !LOCATION_FIELDS.contains(name))
          .forEach((address, token) -> peers.add(member.apply(Types.INET.format(address), token)));
    }
    Bytes own = location.get(Bytes.utf8("Token"));
    return new RingView(
        own == null ? new Member("", Set.of(), "", "") : member.apply("", own), peers);
  }

  private Optional<String> local(String column) {
    return rowsOf(SystemLayouts.LOCAL).stream().map(row -> row.text(column)).findFirst();
  }

  private String text(Table table, String key, String column) {
    return cells(table, Bytes.utf8(key)).getOrDefault(Bytes.utf8(column), Bytes.EMPTY).toUtf8();
  }

  private Map<Bytes, Bytes> cells(Table table, Bytes key) {
    return rowsOf(table).stream()
        .filter(row -> row.key().equals(key))
        .map(SystemRow::values)
        .findFirst()
        .orElse(Map.of());
  }

  private List<SchemaRow> schemaRows(List<Table> generation, String name) {
    return rowsOf(generation, name).stream().map(SystemRow::asSchemaRow).toList();
  }

  private List<SystemRow> rowsOf(List<Table> generation, String name) {
    return rowsOf(
        generation.stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow());
  }

  private List<SystemRow> rowsOf(Table table) {
    return rows.getOrDefault(table.id(), List.of());
  }

  private static UUID uuid(Bytes value) {
    return new UUID(value.longAt(0), value.longAt(Long.BYTES));
  }
}
