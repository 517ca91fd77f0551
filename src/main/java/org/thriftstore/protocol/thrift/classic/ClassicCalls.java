package org.thriftstore.protocol.thrift.classic;

import static org.thriftstore.protocol.thrift.wire.Generation.CLASSIC;

import java.util.Map;
import org.thriftstore.db.Session;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.data.Discovery;
import org.thriftstore.protocol.thrift.data.Reads;
import org.thriftstore.protocol.thrift.data.Writes;
import org.thriftstore.protocol.thrift.transport.Routes;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;

/** The 22 classic calls. Each data call names its keyspace. */
public final class ClassicCalls {
  public static final String API_VERSION = "2.2.0";

  private ClassicCalls() {}

  public static void addTo(Routes<Session> routes, String apiVersion) {
    routes.running(
        ClassicCall.Login.class,
        (session, call) -> session.login(call.authRequest().credentials(), call.keyspace()));
    addReads(routes);
    addWrites(routes);
    addDescriptions(routes, apiVersion);
  }

  private static void addReads(Routes<Session> routes) {
    routes
        .streaming(
            ClassicCall.Get.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .get(
                        TextKeys.toRead(session, call.keyspace())
                            .find(call.columnPath().columnFamily(), call.key()),
                        call.columnPath()))
        .streaming(
            ClassicCall.Multiget.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .multiget(
                        TextKeys.toRead(session, call.keyspace())
                            .find(call.columnPath().columnFamily(), call.keys()),
                        call.columnPath()))
        .streaming(
            ClassicCall.GetSlice.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .slice(
                        TextKeys.toRead(session, call.keyspace())
                            .find(call.columnParent().columnFamily(), call.key()),
                        call.columnParent(),
                        call.predicate()))
        .streaming(
            ClassicCall.MultigetSlice.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .multigetSlice(
                        TextKeys.toRead(session, call.keyspace())
                            .find(call.columnParent().columnFamily(), call.keys()),
                        call.columnParent(),
                        call.predicate()))
        .streaming(
            ClassicCall.GetCount.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .count(
                        TextKeys.toRead(session, call.keyspace())
                            .find(call.columnParent().columnFamily(), call.key()),
                        call.columnParent(),
                        SlicePredicate.first(Integer.MAX_VALUE)))
        .streaming(
            ClassicCall.GetRangeSlice.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .rangeSlices(
                        call.columnParent(),
                        call.predicate(),
                        KeyRange.keys(call.startKey(), call.finishKey(), call.rowCount())))
        .streaming(
            ClassicCall.GetRangeSlices.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .rangeSlices(call.columnParent(), call.predicate(), call.range()))
        .streaming(
            ClassicCall.GetKeyRange.class,
            (session, call, reply) ->
                new Reads(session, call.keyspace(), CLASSIC, call.consistencyLevel(), reply)
                    .liveKeys(
                        call.columnFamily(),
                        KeyRange.keys(call.start(), call.finish(), call.count())));
  }

  private static void addWrites(Routes<Session> routes) {
    routes
        .running(ClassicCall.Insert.class, ClassicCalls::insert)
        .running(
            ClassicCall.BatchInsert.class,
            (session, call) ->
                new Writes(session, call.keyspace(), CLASSIC, call.consistencyLevel())
                    .batchInsert(
                        TextKeys.toWrite(session, call.keyspace())
                            .find(Map.of(call.key(), call.cfmap()))))
        .running(
            ClassicCall.BatchMutate.class,
            (session, call) ->
                new Writes(session, call.keyspace(), CLASSIC, call.consistencyLevel())
                    .batchMutate(
                        TextKeys.toWrite(session, call.keyspace()).find(call.mutationMap()), false))
        .running(
            ClassicCall.Remove.class,
            (session, call) ->
                new Writes(session, call.keyspace(), CLASSIC, call.consistencyLevel())
                    .remove(
                        TextKeys.toWrite(session, call.keyspace())
                            .find(call.columnPath().columnFamily(), call.key()),
                        call.columnPath(),
                        call.timestamp()));
  }

  private static void insert(Session session, ClassicCall.Insert call) {
    ColumnPath path = call.columnPath();
    if (path.column() == null) {
      throw RequestException.invalid("column parameter is not optional for an insert");
    }
    new Writes(session, call.keyspace(), CLASSIC, call.consistencyLevel())
        .insert(
            TextKeys.toWrite(session, call.keyspace()).find(path.columnFamily(), call.key()),
            new ColumnParent(path.columnFamily(), path.superColumn()),
            new Column(path.column(), call.value(), call.timestamp()));
  }

  private static void addDescriptions(Routes<Session> routes, String apiVersion) {
    routes
        .returning(ClassicCall.DescribeVersion.class, (session, call) -> apiVersion)
        .returning(
            ClassicCall.DescribeClusterName.class,
            (session, call) -> session.database().settings().clusterName())
        .returning(
            ClassicCall.DescribePartitioner.class,
            (session, call) -> session.database().partitioner().className())
        .returning(
            ClassicCall.DescribeRing.class,
            (session, call) -> Discovery.ring(session, call.keyspace()))
        .returning(ClassicCall.DescribeSplits.class, ClassicDescriptions::splits)
        .returning(
            ClassicCall.DescribeKeyspaces.class,
            (session, call) -> ClassicDescriptions.keyspaceNames(session))
        .returning(ClassicCall.DescribeKeyspace.class, ClassicDescriptions::keyspace)
        .returning(
            ClassicCall.GetStringProperty.class,
            (session, call) -> ClassicDescriptions.property(session, call.property(), apiVersion))
        .returning(ClassicCall.GetStringListProperty.class, ClassicDescriptions::listProperty);
  }
}
