package org.thriftstore.tool.client;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;

/**
 * Decodes the result of a read one cell at a time, so that a reply of any size, even one super
 * column, needs only the memory of what is kept. Each method is a decoder for {@link ThriftClient}.
 */
public abstract class CellStream {
  private static final int COLUMN = 1;
  private static final int SUPER_COLUMN = 2;
  private static final int COUNTER = 3;
  private static final int SUPER_COUNTER = 4;

  private final StructCodec<Column> columns = StructCodec.of(Column.class);
  private final StructCodec<CounterColumn> counters = StructCodec.of(CounterColumn.class);

  private final Clock clock;

  /** The clock turns what a column has left, if the reply tells that, into its time of expiry. */
  protected CellStream(Clock clock) {
    this.clock = clock;
  }

  /** Starts a row, of which the reply holds that many columns or super columns. */
  protected abstract void row(Bytes key, int size);

  /** A column of the last row. A counter has its total in eight bytes, and no timestamp. */
  protected abstract void cell(@Nullable Bytes superName, Cell cell);

  /** Reads the result of get_range_slices. */
  public final None readRange(WireReader in) {
    for (int left = readListSize(in); left > 0; left--) {
      readRow(in, beginNamedList(in));
      endStruct(in);
    }
    return None.NONE;
  }

  /** Reads the result of multiget_slice. */
  public final None readSlices(WireReader in) {
    in.readByte();
    for (int left = readListSize(in); left > 0; left--) {
      readRow(in, in.readBinary());
    }
    return None.NONE;
  }

  private void readRow(WireReader in, Bytes key) {
    int size = readListSize(in);
    row(key, size);
    for (int left = size; left > 0; left--) {
      for (byte type; (type = in.readByte()) != TType.STOP; ) {
        int field = in.readShort();
        switch (field) {
          case COLUMN, COUNTER -> cell(null, readCell(in, field == COUNTER));
          case SUPER_COLUMN, SUPER_COUNTER -> readSuperColumn(in, field == SUPER_COUNTER);
          default -> in.skip(type);
        }
      }
    }
  }

  private void readSuperColumn(WireReader in, boolean isCounter) {
    Bytes name = beginNamedList(in);
    for (int left = readListSize(in); left > 0; left--) {
      cell(name, readCell(in, isCounter));
    }
    endStruct(in);
  }

  private Cell readCell(WireReader in, boolean isCounter) {
    if (isCounter) {
      CounterColumn counter = counters.read(in);
      return new Cell(counter.name(), Bytes.ofLong(counter.value()), 0);
    }
    Column column = columns.read(in);
    return new Cell(
        column.name(),
        requireNonNullElse(column.value(), Bytes.EMPTY),
        requireNonNullElse(column.timestamp(), 0L),
        requireNonNullElse(column.ttl(), 0),
        column.ttlLeft() == null ? 0 : clock.instant().getEpochSecond() + column.ttlLeft(),
        requireNonNullElse(column.ttlBeforeCopy(), 0));
  }

  /** A row and a super column both have a name and then a list, which is what comes next. */
  private static Bytes beginNamedList(WireReader in) {
    expectField(in, TType.STRING, 1);
    Bytes name = in.readBinary();
    expectField(in, TType.LIST, 2);
    return name;
  }

  private static void expectField(WireReader in, byte type, int id) {
    if (in.readByte() != type || in.readShort() != id) {
      throw new MalformedMessageException("A row's or super column's fields are out of order");
    }
  }

  private static void endStruct(WireReader in) {
    in.skip(TType.STRUCT);
  }

  private static int readListSize(WireReader in) {
    in.readByte();
    return in.readSize();
  }
}
