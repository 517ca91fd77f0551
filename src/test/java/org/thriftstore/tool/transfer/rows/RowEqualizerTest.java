package org.thriftstore.tool.transfer.rows;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.Store;
import org.thriftstore.tool.shell.Scripts;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.Transfers;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.ThriftRows;

/** A store of this process on one side, and a server on the other. */
class RowEqualizerTest {
  private static final Bytes KEY = Bytes.utf8("row");
  private static final Clock CLOCK = Clock.systemUTC();

  private static TestServer near;
  private static TestServer far;
  private static Remote remote;

  private TableRows store;
  private TableRows server;

  @BeforeAll
  static void start() {
    near = TestServer.start("<Storage><CommitLogSync>periodic</CommitLogSync></Storage>");
    far = TestServer.start("<Storage><CommitLogSync>periodic</CommitLogSync></Storage>");
    remote = Transfers.open(Transfers.modern(far.hostAndPort()));
  }

  @AfterAll
  static void stop() {
    remote.close();
    near.close();
    far.close();
  }

  private void create(String keyspace, String attributes) {
    String script =
        "create keyspace %s; use %1$s; create column family F with %s"
            .formatted(keyspace, attributes);
    Scripts.run(near.hostAndPort(), script);
    Scripts.run(far.hostAndPort(), script);
    Store engine = near.database().store();
    store = new StoreRows(engine, engine.catalog().table(keyspace, "F"), Consistency.ONE);
    server =
        new ThriftRows(
            remote,
            new RemoteSchema(remote).table(keyspace, "F"),
            Expiry.asking(CLOCK),
            note -> {});
  }

  private static void write(TableRows side, Stream<Cell> cells) {
    MutationBatcher batcher = new MutationBatcher(side.table(), side::write);
    cells.forEach(cell -> batcher.add(KEY, MutationBatcher.creating(side.table(), cell)));
    batcher.flush();
  }

  private static Cell cell(long name, long timestamp) {
    return new Cell(Bytes.ofLong(name), Bytes.wrap(new byte[2000]), timestamp);
  }

  private static RowEqualizer.Outcome makeEqual(TableRows source, TableRows target) {
    return new RowEqualizer(source, target, CLOCK)
        .makeEqual(List.of(KEY, Bytes.utf8("absent")), cell -> {});
  }

  private static List<Cell> cells(TableRows side) {
    return side.read(KEY, Bytes.EMPTY).toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRowWithMoreDifferencesThanAreHeldIsMadeEqualEitherWay(boolean fromStore) {
    create("Wide" + fromStore, "comparator = LongType");
    TableRows source = fromStore ? store : server;
    TableRows target = fromStore ? server : store;
    write(source, IntStream.range(0, 1800).mapToObj(i -> cell(2L * i, 7)));
    write(target, IntStream.range(0, 1800).mapToObj(i -> cell(3L * i, 5)));

    assertEquals(
        new RowEqualizer.Outcome(Set.of(KEY), Set.of(), Set.of()), makeEqual(source, target));
    assertEquals(cells(source), cells(target));
    assertEquals(Set.of(), makeEqual(source, target).differed());
    assertEquals(List.of(KEY), target.keysAfter(Bytes.EMPTY));
    assertEquals(List.of(), target.keysAfter(KEY));
  }

  @Test
  void aLaterWriteWinsOverTheDeletionOfASurplusCell() {
    create("Later", "comparator = LongType");
    write(store, Stream.of(cell(1, 5)));
    makeEqual(server, store);
    assertEquals(List.of(), cells(store));

    write(store, Stream.of(cell(1, 6)));
    assertEquals(List.of(cell(1, 6)), cells(store));
  }

  @Test
  void aNewerCellOnTheTargetBlocksItsRow() {
    create("Blocked", "comparator = LongType");
    write(server, Stream.of(cell(1, 5), cell(2, 5)));
    write(store, Stream.of(cell(1, 9)));

    assertEquals(Set.of(KEY), makeEqual(server, store).blocked());
    assertEquals(List.of(cell(1, 9), cell(2, 5)), cells(store));
  }

  @Test
  void aSourceThatOrdersNamesOtherwiseLosesTheTargetNothing() {
    create("Unordered", "comparator = LongType");
    Scripts.run(
        far.hostAndPort(),
        "use Unordered; create column family G with comparator = 'ReversedType(LongType)'");
    TableRows reversed =
        new ThriftRows(
            remote,
            new RemoteSchema(remote).table("Unordered", "G"),
            Expiry.asking(CLOCK),
            note -> {});
    for (TableRows side : List.of(store, reversed)) {
      write(side, IntStream.range(0, 50).mapToObj(i -> cell(i, 5)));
    }
    assertEquals(Set.of(), makeEqual(reversed, store).differed());

    for (TableRows side : List.of(store, reversed)) {
      write(side, IntStream.range(50, 2500).mapToObj(i -> cell(i, 5)));
    }
    assertThrows(OperatorException.class, () -> makeEqual(reversed, store));
    assertEquals(2500, cells(store).size());
  }
}
