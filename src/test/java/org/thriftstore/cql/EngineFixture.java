package org.thriftstore.cql;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.db.Database;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.Store;

/** An engine on real files, with a clock that tests move and a count of the cells that it reads. */
final class EngineFixture implements AutoCloseable {
  final AtomicLong cellsRead = new AtomicLong();
  final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2020-02-03T04:05:06Z"));
  volatile Runnable beforeSlice = () -> {};
  final Database database;
  final CqlEngine engine;
  final Session session;

  private final TestServer server;

  EngineFixture() {
    Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
    server = TestServer.start("<Storage/>", new Overrides(), clock);
    Database served = server.database();
    database =
        new Database(counting(served.store()), served.access(), clock, served.settings(), List::of);
    engine = new LocalEngine(database, CqlLimits.DEFAULT);
    session =
        database.newSession(InetAddress.getLoopbackAddress(), InetAddress.getLoopbackAddress());
    run(
        "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    run("USE ks");
  }

  static QueryOptions options(BoundValue... values) {
    return QueryOptions.unpaged(List.of(values), Consistency.ONE, CollectionFormat.NATIVE);
  }

  static QueryOptions page(int size, Bytes state) {
    return new QueryOptions(
        List.of(),
        Consistency.ONE,
        Consistency.SERIAL,
        size,
        state,
        null,
        CollectionFormat.NATIVE,
        RequestMemory.UNBOUNDED);
  }

  static BoundValue number(int value) {
    return BoundValue.of(Bytes.ofInt(value));
  }

  Result run(String statement, BoundValue... values) {
    return engine.execute(session, statement, options(values));
  }

  Result.Rows query(String statement, QueryOptions options) {
    return (Result.Rows) engine.execute(session, statement, options);
  }

  /** Each row as its values with commas between them. */
  List<String> rows(String query, BoundValue... values) {
    Result.Rows result = query(query, options(values));
    return result.rows().stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        i ->
                            row.get(i) == null
                                ? "null"
                                : result.columns().get(i).type().format(row.get(i)))
                    .collect(Collectors.joining(",")))
        .toList();
  }

  private Store counting(Store store) {
    return Reflection.newProxy(
        Store.class,
        (proxy, method, arguments) -> {
          try {
            if (method.getName().equals("slice")) {
              beforeSlice.run();
            }
            Object result = method.invoke(store, arguments);
            return result instanceof Cursor<?> cursor ? cursor.map(this::counted) : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  private Object counted(Object item) {
    if (item instanceof Row row) {
      return new Row(row.key(), row.cells().map(cell -> (Cell) counted(cell)));
    }
    cellsRead.incrementAndGet();
    return item;
  }

  @Override
  public void close() {
    server.close();
  }
}
