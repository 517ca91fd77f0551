package org.thriftstore.protocol.thrift.modern;

import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.protocol.thrift.wire.Generation.MODERN;

import java.util.List;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.columns.ColumnSelection;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.data.Reads;
import org.thriftstore.protocol.thrift.data.Writes;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CasResult;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnSlice;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.MultiSliceRequest;
import org.thriftstore.store.Condition;

/** The modern calls that read and write rows, in the session's keyspace. */
final class DataCalls {
  private DataCalls() {}

  static void addReads(Routes<Session> routes) {
    routes
        .streaming(
            ModernCall.Get.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply).get(call.key(), call.columnPath()))
        .streaming(
            ModernCall.GetSlice.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .slice(call.key(), call.columnParent(), call.predicate()))
        .streaming(
            ModernCall.GetCount.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .count(call.key(), call.columnParent(), call.predicate()))
        .streaming(
            ModernCall.MultigetSlice.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .multigetSlice(call.keys(), call.columnParent(), call.predicate()))
        .streaming(
            ModernCall.MultigetCount.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .multigetCount(call.keys(), call.columnParent(), call.predicate()))
        .streaming(
            ModernCall.GetRangeSlices.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .rangeSlices(call.columnParent(), call.predicate(), call.range()))
        .streaming(
            ModernCall.GetPagedSlice.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .pagedSlice(call.columnFamily(), call.range(), call.startColumn()))
        .streaming(
            ModernCall.GetIndexedSlices.class,
            (session, call, reply) ->
                reads(session, call.consistencyLevel(), reply)
                    .indexedSlices(call.columnParent(), call.indexClause(), call.columnPredicate()))
        .streaming(ModernCall.GetMultiSlice.class, DataCalls::multiSlice);
  }

  static void addWrites(Routes<Session> routes) {
    routes
        .running(
            ModernCall.Insert.class,
            (session, call) ->
                writes(session, call.consistencyLevel())
                    .insert(call.key(), call.columnParent(), call.column()))
        .running(
            ModernCall.Add.class,
            (session, call) ->
                writes(session, call.consistencyLevel())
                    .add(call.key(), call.columnParent(), call.column()))
        .running(
            ModernCall.Remove.class,
            (session, call) ->
                writes(session, call.consistencyLevel())
                    .remove(call.key(), call.columnPath(), call.timestamp()))
        .running(
            ModernCall.RemoveCounter.class,
            (session, call) ->
                writes(session, call.consistencyLevel()).removeCounter(call.key(), call.path()))
        .running(
            ModernCall.BatchMutate.class,
            (session, call) ->
                writes(session, call.consistencyLevel()).batchMutate(call.mutationMap(), false))
        .running(
            ModernCall.AtomicBatchMutate.class,
            (session, call) ->
                writes(session, call.consistencyLevel()).batchMutate(call.mutationMap(), true))
        .returning(ModernCall.Cas.class, DataCalls::compareAndSet)
        .running(ModernCall.Truncate.class, DataCalls::truncate);
  }

  private static void multiSlice(Session session, ModernCall.GetMultiSlice call, Reply reply) {
    MultiSliceRequest request = call.request();
    ColumnParent parent = request.columnParent();
    if (parent == null) {
      throw RequestException.invalid("get_multi_slice needs a column_parent");
    }
    List<ColumnSlice> slices = requireNonNullElse(request.columnSlices(), List.of());
    List<NameRange> ranges = slices.stream().map(DataCalls::rangeOf).toList();
    Reads reads = reads(session, request.consistencyLevel(), reply);
    reads.slice(
        requireNonNullElse(request.key(), Bytes.EMPTY),
        ColumnSelection.ofRanges(
            reads.table(parent.columnFamily()),
            parent.superColumn(),
            ranges,
            request.reversed(),
            request.count()));
  }

  private static NameRange rangeOf(ColumnSlice slice) {
    return NameRange.closed(
        requireNonNullElse(slice.start(), Bytes.EMPTY),
        requireNonNullElse(slice.finish(), Bytes.EMPTY));
  }

  private static CasResult compareAndSet(Session session, ModernCall.Cas call) {
    // Its answer tells what the row holds.
    session.check(Permission.READ, session.requireKeyspace(), call.columnFamily());
    Condition.Outcome outcome =
        writes(session, call.commitConsistencyLevel())
            .compareAndSet(
                call.key(),
                call.columnFamily(),
                requireNonNullElse(call.expected(), List.of()),
                requireNonNullElse(call.updates(), List.of()),
                call.serialConsistencyLevel());
    return outcome.applied()
        ? new CasResult(true, null)
        : new CasResult(false, outcome.current().stream().map(DataCalls::columnOf).toList());
  }

  private static Column columnOf(Cell cell) {
    return new Column(
        cell.name(), cell.value(), cell.timestamp(), cell.expires() ? cell.ttlSeconds() : null);
  }

  private static void truncate(Session session, ModernCall.Truncate call) {
    Table table = session.table(session.requireKeyspace(), call.cfname(), Permission.WRITE);
    session.storeOf(table).truncate(table);
  }

  private static Reads reads(Session session, ConsistencyLevel level, Reply reply) {
    return new Reads(session, session.requireKeyspace(), MODERN, level, reply);
  }

  private static Writes writes(Session session, ConsistencyLevel level) {
    return new Writes(session, session.requireKeyspace(), MODERN, level);
  }
}
