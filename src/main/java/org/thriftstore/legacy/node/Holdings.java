package org.thriftstore.legacy.node;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import org.thriftstore.legacy.schema.RingCoverage;
import org.thriftstore.legacy.sstable.Sstable;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.rows.FoundSchema;

/**
 * What some nodes hold between them. Making one reads their system tables, and of the other files
 * only the names, sizes and statistics.
 */
public final class Holdings {
  private final List<StoppedNode> nodes;
  private final Remarks remarks = new Remarks();
  private final Exclusions excluded;
  private final FoundSchema schema;
  private final Map<String, Keyspace> keyspaces;
  private final Partitioner partitioner;

  /** The node whose schema counts. */
  private final StoppedNode latest;

  /**
   * Looks at the nodes.
   *
   * @param scratch a folder for files that last no longer than this call
   * @throws OperatorException if it cannot be told what they hold. For the rest see {@link
   *     #remarks}
   */
  public Holdings(List<NodeFiles> files, Wishes wishes, Path scratch, long nowSeconds) {
    excluded = new Exclusions(wishes.excluded());
    Partitioner assumed = requireNonNullElse(wishes.partitioner(), Partitioners.RANDOM);
    nodes =
        files.stream()
            .map(it -> new StoppedNode(it, excluded, assumed, scratch, nowSeconds))
            .toList();
    latest =
        Collections.max(
            nodes,
            Comparator.comparing((StoppedNode node) -> node.schema() != null)
                .thenComparingLong(node -> node.records().schemaTimestamp()));
    FoundSchema stored = latest.schema();
    schema = stored != null ? stored : declaredSchema(wishes);
    keyspaces = new ServableSchema(excluded, remarks).of(schema);
    List<Table> all = new Catalog(schema.keyspaces()).storedTables();
    for (StoppedNode node : nodes) {
      tables().forEach(table -> node.open(table, all));
    }
    for (StoppedNode node : nodes) {
      reportGaps(node);
      reportUnplaced(node);
    }
    partitioner = partitionerOf(wishes);
    checkRing(wishes);
    if (tables().stream()
        .noneMatch(
            table ->
                table.keyspace().equals(ServableSchema.USERS)
                    && sizeBytes(table) + logBytes() > 0)) {
      keyspaces.remove(ServableSchema.USERS);
    }
    excluded.requireAllMet();
  }

  private FoundSchema declaredSchema(Wishes wishes) {
    Set<String> named = new TreeSet<>();
    nodes.forEach(
        node -> node.placement().unplaced().forEach(file -> named.add(file.namedKeyspace())));
    return new FoundSchema(
        Maps.uniqueIndex(wishes.declaredSchema().apply(named), Keyspace::name), List.of());
  }

  private void reportGaps(StoppedNode node) {
    for (Path gap : node.files().gaps()) {
      if (!excluded.has(gap)) {
        remarks.needExclusion(
            "what belongs in %s, which is missing or a link to nothing (is its disk mounted?)"
                .formatted(gap),
            gap.toString());
      }
    }
  }

  private void reportUnplaced(StoppedNode node) {
    for (FoundSstable file : node.placement().unplaced()) {
      boolean isOmitted =
          schema.omissions().stream()
              .anyMatch(it -> it.qualifiedName().equals(file.qualifiedName()));
      if (excluded.has(file.namedKeyspace(), file.table()) || isOmitted) {
        continue;
      }
      String what =
          "the SSTables of %s in %s".formatted(file.qualifiedName(), file.folder().path());
      if (schema.keyspaces().isEmpty()) {
        throw new OperatorException(
            "There is no schema for "
                + what
                + ". Give `thriftstore adopt` the node's storage-conf.xml with --config, or a cli or CQL script with --schema.");
      } else if (!node.placement().isAsCassandraSawIt()) {
        remarks.needExclusion(what + ", as the schema has no such table", file.qualifiedName());
      } else {
        String folder = file.folder().path().toString();
        doubtAbout(file, node)
            .ifPresentOrElse(
                doubt -> remarks.needExclusion(what + ", as " + doubt, folder),
                () ->
                    remarks.note(
                        "Not read, as no table of the schema keeps its files there: " + what));
      }
    }
  }

  /** Why a file that no table claims may be more than what a drop or an operator has left. */
  private Optional<String> doubtAbout(FoundSstable file, StoppedNode node) {
    if (!file.name().isComplete() || !node.placement().isInPlace(file)) {
      return Optional.empty();
    }
    Table namesake = new Catalog(keyspaces).table(file.keyspace(), file.table());
    UUID id = file.folder().tableId();
    if (namesake != null && id != null && !node.placement().hasFolderOf(namesake, file)) {
      return Optional.of(
          "the schema gives that table the id %s, for which there is no folder (if they are its data, put that id in their folder's name)"
              .formatted(namesake.id().toString().replace("-", "")));
    }
    FoundSchema own = node.schema();
    if (namesake == null
        && own != null
        && new Catalog(own.keyspaces()).table(file.keyspace(), file.table()) != null) {
      return Optional.of("that node has the table, but the latest schema of the nodes does not");
    }
    return new Catalog(schema.keyspaces())
            .storedTables().stream().allMatch(table -> FoundSchema.isSystem(table.keyspace()))
        ? Optional.of(
            "the stored schema has no table at all (if it was lost, give `thriftstore adopt` the keyspace's folder and a --schema)")
        : Optional.empty();
  }

  private Partitioner partitionerOf(Wishes wishes) {
    Map<String, Object> witnesses = new LinkedHashMap<>();
    for (StoppedNode node : nodes) {
      witnesses.putIfAbsent(node.records().partitioner(), node.files());
      for (Table table : tables()) {
        for (Sstable sstable : node.sstablesOf(table)) {
          witnesses.putIfAbsent(
              Strings.nullToEmpty(sstable.statistics().partitioner()), sstable.name().dataFile());
        }
      }
    }
    witnesses.remove("");
    if (wishes.partitioner() != null) {
      witnesses.putIfAbsent(wishes.partitioner().className(), "the configuration");
    }
    if (witnesses.size() > 1) {
      throw new OperatorException(
          "The partitioners differ: "
              + witnesses.entrySet().stream()
                  .map(it -> it.getValue() + " has " + it.getKey())
                  .collect(joining(", but "))
              + ".");
    }
    try {
      return witnesses.keySet().stream()
          .findFirst()
          .map(Partitioners::forName)
          .orElse(Partitioners.RANDOM);
    } catch (RequestException e) {
      throw new OperatorException(
          Iterables.getOnlyElement(witnesses.values()) + ": " + e.getMessage(), e);
    }
  }

  private void checkRing(Wishes wishes) {
    RingCoverage ring =
        new RingCoverage(nodes.stream().map(node -> node.ring(partitioner)).toList());
    if (ring.absentNodes().isEmpty()) {
      return;
    }
    List<String> partial = new ArrayList<>();
    keyspaces.values().stream()
        .filter(it -> !it.tables().isEmpty() && !ring.covers(it))
        .forEach(it -> partial.add(it.name()));
    if (!wishes.needsUsers() && partial.remove(ServableSchema.USERS)) {
      keyspaces.remove(ServableSchema.USERS);
      remarks.note("The users are left out, as some of them are only on the ring's other nodes");
    }
    String others = String.join(", ", ring.absentNodes());
    if (partial.isEmpty()) {
      remarks.note(
          "The ring also has "
              + others
              + ". Every row has a replica here, but a write that only those nodes received is missing: `thriftstore adopt` can merge all of them");
    } else if (wishes.acceptsPart()) {
      remarks.note(
          "Only part of %s is here. The rest is on %s"
              .formatted(String.join(", ", partial), others));
    } else {
      remarks.refuse(
          "These files hold only part of %s: the ring also has %s. Give every node's directory to `thriftstore adopt --from DIR --from DIR ... --data-dir DIR`, or add --partial there if a node is lost. A keyspace that is not needed can be left out with --exclude."
              .formatted(String.join(", ", partial), others));
    }
  }

  public Remarks remarks() {
    return remarks;
  }

  /** Whether the schema is the nodes' own, and not the one that the operator declared. */
  public boolean hasStoredSchema() {
    return latest.schema() != null;
  }

  public Partitioner partitioner() {
    return partitioner;
  }

  /** What will be served. */
  public Map<String, Keyspace> keyspaces() {
    return Collections.unmodifiableMap(keyspaces);
  }

  public List<Table> tables() {
    return new Catalog(keyspaces).storedTables();
  }

  /** Such as 2.1.22, or only 0.8 where the files do not say more. */
  public String releaseName() {
    return latest.releaseName();
  }

  /** A line for each node, with its release. */
  public List<String> describeNodes() {
    return nodes.stream()
        .map(node -> "Cassandra " + node.releaseName() + " in " + node.files())
        .toList();
  }

  public long sstableCount(Table table) {
    return nodes.stream().mapToLong(node -> node.sstablesOf(table).size()).sum();
  }

  /** Of its SSTables on all the nodes. */
  public long sizeBytes(Table table) {
    return nodes.stream().mapToLong(node -> sizeBytes(node, table)).sum();
  }

  /** About what is left of {@link #sizeBytes(Table)} once the replicas are merged. */
  public long mergedBytes(Table table) {
    int replicas =
        requireNonNull(keyspaces.get(table.keyspace())).strategyOptions().values().stream()
            .mapToInt(factor -> requireNonNullElse(Ints.tryParse(factor), 0))
            .sum();
    long largest = nodes.stream().mapToLong(node -> sizeBytes(node, table)).max().orElse(0);
    return Math.max(largest, sizeBytes(table) / Math.max(1, replicas));
  }

  private static long sizeBytes(StoppedNode node, Table table) {
    return node.sstablesOf(table).stream().mapToLong(Sstable::sizeBytes).sum();
  }

  /** Of the commit logs' files, much of which may be unused. */
  public long logBytes() {
    return nodes.stream()
        .flatMap(node -> node.files().logSegments().stream())
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  /**
   * Replays the commit logs, after which each table's rows can be read.
   *
   * @param scratch a folder for files that last until the result is closed
   * @param notes told what there is to say of the logs
   */
  public HeldRows read(Path scratch, long nowSeconds, Consumer<String> notes) {
    ReleaseLine release = Collections.max(Lists.transform(nodes, StoppedNode::release));
    Map<UUID, OldTable> stored = new HashMap<>();
    for (Table table : tables()) {
      stored.put(
          table.id(),
          new OldTable(table, partitioner, release, latest.records().droppedTypes(table)));
    }
    return new HeldRows(nodes, stored, scratch, nowSeconds, notes);
  }
}
