package org.thriftstore.server.mirror.calls;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.net.Peer;
import org.thriftstore.protocol.thrift.transport.Service;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SliceRange;
import org.thriftstore.server.mirror.repair.Caretaker;
import org.thriftstore.server.mirror.state.Chore;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.MirroredTable;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.store.Store;

/**
 * Runs reads that the old cluster has answered on our side too, and compares the answers. It takes
 * a twentieth of one core, and passes over the reads that it has no time for.
 */
final class ReadComparer implements AutoCloseable {
  private static final int MAX_WAITING = 64;
  private static final int MAX_ANSWER_BYTES = 256 << 10;
  private static final int REST_PER_WORK = 19;
  private static final Duration LEAST_REST = Duration.ofMillis(25);
  private static final Duration LONGEST_REST = Duration.ofMillis(500);

  /** The answer is null if the column was not found. */
  private record Read(
      ClientState state, Errand errand, Peer peer, long since, @Nullable Bytes answer) {}

  private final MirrorParts parts;
  private final Caretaker caretaker;
  private final Service service;
  private final BlockingQueue<Read> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
  private final Set<RowId> rowsRead = new LinkedHashSet<>();
  private final Chore chore = new Chore();

  ReadComparer(MirrorParts parts, Caretaker caretaker, Function<Store, Service> services) {
    this.parts = parts;
    this.caretaker = caretaker;
    this.service =
        services.apply(
            new RehearsalStore(
                parts.database().store(),
                (table, key, level) -> rowsRead.add(new RowId(table.qualifiedName(), key))));
  }

  void start() {
    chore.start("reads", this::compareWaiting);
  }

  void offer(ClientState state, Errand errand, Peer peer, long since, @Nullable Bytes answer) {
    if (waiting.remainingCapacity() > 0
        && (answer == null || answer.length() <= MAX_ANSWER_BYTES)) {
      Bytes kept = answer == null ? null : Bytes.wrap(answer.toArray());
      boolean unused = waiting.offer(new Read(state, errand.kept(), peer, since, kept));
    }
  }

  private Duration compareWaiting() {
    long start = System.nanoTime();
    List<Read> reads = new ArrayList<>();
    waiting.drainTo(reads);
    reads.forEach(this::compare);
    Duration rest = Duration.ofNanos(System.nanoTime() - start).multipliedBy(REST_PER_WORK);
    return Comparators.min(LONGEST_REST, Comparators.max(LEAST_REST, rest));
  }

  private void compare(Read read) {
    Errand errand = read.errand();
    String name = errand.table();
    Table table = parts.table(name);
    MirroredTable progress = parts.state().tables().get(name);
    if (table == null || progress == null || !isComparable(errand, table)) {
      return;
    }
    rowsRead.clear();
    Object ours = null;
    String refusal = null;
    try (OurLink link = new OurLink(service.connect(read.peer()))) {
      CapturedReply captured = new CapturedReply();
      link.call(read.state(), errand, captured.reply());
      ours = captured.resultOf(errand.call());
    } catch (ThriftException e) {
      refusal = e.fault() == Fault.NOT_FOUND ? null : e.getMessage();
    } catch (RequestException e) {
      if (e.kind() == RequestException.Kind.UNAVAILABLE
          || e.kind() == RequestException.Kind.OUTCOME_UNKNOWN) {
        return;
      }
      refusal = e.getMessage();
    }
    List<RowId> rows = rowsRead.isEmpty() ? List.of(RowId.whole(name)) : List.copyOf(rowsRead);
    if (rows.stream().allMatch(row -> progress.hasCopied(row, parts.database().partitioner()))) {
      judge(read, table, rows, ours, refusal);
    }
  }

  private void judge(
      Read read, Table table, List<RowId> rows, @Nullable Object ours, @Nullable String refusal) {
    Errand errand = read.errand();
    boolean counts = errand.callName().endsWith("_count");
    if (refusal != null) {
      if (!counts) {
        parts.evidence().readDiffers(errand.callName(), rows.get(0), "we refuse it: " + refusal);
      }
      return;
    }
    Bytes answer = read.answer();
    Object old = answer == null ? null : errand.call().type().result().read(new WireReader(answer));
    boolean mayBeShort =
        !table.droppedColumns().isEmpty() || (table.isSuper() && parts.old().isClassic());
    Bytes key = new AnswerParts(old).firstDifference(new AnswerParts(ours), mayBeShort);
    if (key == null) {
      parts.evidence().readAgrees();
      return;
    }
    // Such answers do not show which of their columns expire.
    boolean mayHaveExpired =
        (counts || errand.gist() != null)
            && parts.evidence().hasExpiringCells(table.qualifiedName());
    // Doubts come first, since a repair notes its change before it ends the doubt.
    Predicate<RowId> mayHaveRaced =
        row -> parts.doubts().covers(row) || parts.guard().mayHaveChanged(row, read.since());
    if (!mayHaveExpired && rows.stream().noneMatch(mayHaveRaced)) {
      RowId row = key.isEmpty() ? rows.get(0) : new RowId(table.qualifiedName(), key);
      parts.evidence().readDiffers(errand.callName(), row, "the answers are not the same");
      if (!row.isWhole()) {
        caretaker.suspect(row);
      }
    }
  }

  /** False for the reads that are known to be answered differently here, and meant to be. */
  private static boolean isComparable(Errand errand, Table table) {
    Call<?> call = errand.call();
    if (call instanceof ModernCall.GetPagedSlice) {
      return !table.isSuper();
    } else if (call instanceof ModernCall.GetMultiSlice it) {
      return !it.request().reversed();
    } else if (call instanceof ModernCall.GetIndexedSlices it) {
      return isPlainUnderFilter(it.columnPredicate());
    } else if (call instanceof ModernCall.GetRangeSlices it && it.range().rowFilter() != null) {
      return it.range().rowFilter().isEmpty();
    }
    return errand.gist() == null
        ? !errand.callName().startsWith("describe_")
        : errand.gist().isRepeatable();
  }

  private static boolean isPlainUnderFilter(SlicePredicate predicate) {
    SliceRange range = predicate.sliceRange();
    return range == null
        || (range.start().isEmpty() && range.finish().isEmpty() && !range.reversed());
  }

  @Override
  public void close() {
    chore.close();
  }
}
