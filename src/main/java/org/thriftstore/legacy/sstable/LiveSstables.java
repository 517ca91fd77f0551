package org.thriftstore.legacy.sstable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.UnreadableFileException;

/** Tells the SSTables that hold a table's data from what flushes and compactions left behind. */
public final class LiveSstables {
  private LiveSstables() {}

  /**
   * Those that count.
   *
   * @param names all of one table on one node
   * @param unfinishedInputs the generations that {@code compactions_in_progress} has for the table
   * @throws UnreadableFileException if one that counts lacks a component
   */
  public static List<Sstable> among(
      List<SstableName> names, boolean counters, Set<Integer> unfinishedInputs) {
    Set<String> disowned = TransactionLogs.disowned(names);
    List<Sstable> complete = new ArrayList<>();
    List<SstableName> withoutData = new ArrayList<>();
    for (SstableName name : names) {
      if (name.temporary() || name.has(SstableName.COMPACTED) || disowned.contains(name.stem())) {
        continue;
      }
      if (!name.has(SstableName.DATA)) {
        withoutData.add(name);
      } else if (!isEmpty(name)) {
        complete.add(Sstable.open(name));
      }
    }
    for (SstableName name : withoutData) {
      if (!isLeftover(name, names, complete)) {
        throw new UnreadableFileException(
            name.dataFile(),
            "it is missing; if its rows are not wanted, move the other "
                + name.stem()
                + "-* files away");
      }
    }
    return withoutAncestors(complete, counters, unfinishedInputs);
  }

  /** A power cut can leave the files of a flush empty. Its rows are then still in the log. */
  private static boolean isEmpty(SstableName name) {
    return OpenFile.sizeOf(name.dataFile()) == 0
        && OpenFile.sizeOf(name.file(SstableName.INDEX)) == 0;
  }

  /** The data file is the last to get its final name, and the first to be deleted. */
  private static boolean isLeftover(
      SstableName name, List<SstableName> names, List<Sstable> complete) {
    return names.stream().anyMatch(it -> it.temporary() && it.generation() == name.generation())
        || complete.stream()
            .anyMatch(it -> it.statistics().ancestors().contains(name.generation()));
  }

  /**
   * An ancestor is only dropped where that is needed, as Cassandra does it, since a file that was
   * copied in has the ancestors of another folder. Merging one again changes nothing, except in the
   * counters from before 2.1, and beside a compaction that is known to have been cut short.
   */
  private static List<Sstable> withoutAncestors(
      List<Sstable> sstables, boolean counters, Set<Integer> unfinishedInputs) {
    Set<Integer> present =
        sstables.stream().map(it -> it.name().generation()).collect(Collectors.toSet());
    Set<Integer> dead = new HashSet<>();
    for (Sstable sstable : sstables) {
      int generation = sstable.name().generation();
      Set<Integer> ancestors = sstable.statistics().ancestors();
      if (!ancestors.isEmpty()
          && unfinishedInputs.containsAll(ancestors)
          && present.containsAll(ancestors)) {
        dead.add(generation);
      } else if (!unfinishedInputs.isEmpty()
          || (counters && !sstable.name().version().isAtLeast("ka"))) {
        ancestors.stream().filter(it -> it < generation).forEach(dead::add);
      }
    }
    return sstables.stream().filter(it -> !dead.contains(it.name().generation())).toList();
  }
}
