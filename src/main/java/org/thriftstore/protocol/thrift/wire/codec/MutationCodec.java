package org.thriftstore.protocol.thrift.wire.codec;

import org.apache.thrift.protocol.TType;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;

/**
 * Reads a {@link Mutation} that puts one plain column, with its fields in the order in which
 * clients write them, in one step. Batches consist mostly of those. Any other is left to the
 * general codec.
 */
record MutationCodec(StructCodec<Mutation> general, Generation generation)
    implements Codec<Mutation> {
  private static final int FIELD_HEADER_BYTES = 3;
  private static final int FIRST_STRUCT = TType.STRUCT << Short.SIZE | 1;
  private static final int NAME = TType.STRING << Short.SIZE | 1;
  private static final int VALUE = TType.STRING << Short.SIZE | 2;
  private static final int TIMESTAMP = TType.I64 << Short.SIZE | 3;
  private static final int TTL = TType.I32 << Short.SIZE | 4;

  /** The stop bytes of the three structs, which are as long as a field's header. */
  private static final int ENDS = 0;

  /** What the general codec charges for the three structs. */
  private static final int STRUCTS_BYTES = 144;

  @Override
  public byte wireType() {
    return TType.STRUCT;
  }

  @Override
  public Mutation read(WireReader in) {
    long end = pastTimestamp(in);
    boolean hasTtl = generation == Generation.MODERN && isAt(in, end, TTL);
    if (!isAt(in, hasTtl ? end + FIELD_HEADER_BYTES + Integer.BYTES : end, ENDS)) {
      return general.read(in);
    }
    in.charge(STRUCTS_BYTES);
    in.position += 3 * FIELD_HEADER_BYTES;
    Bytes name = in.readBinary();
    in.position += FIELD_HEADER_BYTES;
    Bytes value = in.readBinary();
    in.position += FIELD_HEADER_BYTES;
    long timestamp = in.readLong();
    in.position += FIELD_HEADER_BYTES;
    Integer ttl = null;
    if (hasTtl) {
      ttl = in.readInt();
      in.position += FIELD_HEADER_BYTES;
    }
    return Mutation.of(new Column(name, value, timestamp, ttl));
  }

  /** Looks ahead. Where the bytes are not as expected, it gives their limit. */
  private static long pastTimestamp(WireReader in) {
    long at = past(in, in.position, FIRST_STRUCT, 0);
    at = past(in, at, FIRST_STRUCT, 0);
    at = pastBinary(in, at, NAME);
    at = pastBinary(in, at, VALUE);
    return past(in, at, TIMESTAMP, Long.BYTES);
  }

  private static long pastBinary(WireReader in, long at, int header) {
    long start = past(in, at, header, Integer.BYTES);
    return start >= in.limit
        ? in.limit
        : start
            + Integer.toUnsignedLong(
                (int) BigEndian.INT.get(in.buffer, (int) start - Integer.BYTES));
  }

  private static long past(WireReader in, long at, int header, int valueBytes) {
    return isAt(in, at, header) ? at + FIELD_HEADER_BYTES + valueBytes : in.limit;
  }

  /** A call's own stop byte comes after any mutation, so a fourth byte is there to be read. */
  private static boolean isAt(WireReader in, long at, int header) {
    return at + Integer.BYTES <= in.limit
        && (int) BigEndian.INT.get(in.buffer, (int) at) >>> Byte.SIZE == header;
  }

  @Override
  public void write(WireWriter out, Mutation mutation) {
    general.write(out, mutation);
  }
}
