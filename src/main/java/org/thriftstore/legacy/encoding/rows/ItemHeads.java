package org.thriftstore.legacy.encoding.rows;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.model.Bytes;

/** Reads where a row or marker lies and which columns it has. {@link RowDecoder} has the layout. */
record ItemHeads(BoundedInput in, RowFormat format) {
  private static final int VALUES_PER_MASK = 32;

  /**
   * A place where a range deletion ends, or starts, or both.
   *
   * @param whole whether a null cut the values short, as a Thrift name of fewer parts does
   */
  record Bound(List<Bytes> values, boolean whole, boolean after, boolean ends, boolean starts) {}

  List<Bytes> readClustering() {
    return readValues(format.clusteringWidths().size());
  }

  Bound readBound() {
    int kind = in.readUnsignedByte();
    int count = in.readUnsignedShort();
    if (count > format.clusteringWidths().size()) {
      throw in.damaged("a bound of " + count + " values");
    }
    List<Bytes> values = readValues(count);
    boolean whole = values.size() < count;
    return switch (kind) {
      case 0 -> new Bound(values, whole, count == 0, true, false);
      case 1 -> new Bound(values, whole, false, false, true);
      case 2 -> new Bound(values, whole, false, true, true);
      case 5 -> new Bound(values, whole, true, true, true);
      case 6 -> new Bound(values, whole, true, true, false);
      case 7 -> new Bound(values, whole, count > 0, false, true);
      default -> throw in.damaged("a bound of the unknown kind " + kind);
    };
  }

  /** Those before the first null. */
  private List<Bytes> readValues(int count) {
    List<Bytes> values = new ArrayList<>(count);
    long mask = 0;
    for (int i = 0; i < count; i++) {
      mask = i % VALUES_PER_MASK == 0 ? in.readVarint() : mask >>> 2;
      if ((mask & 2) == 0) {
        Bytes value =
            (mask & 1) != 0
                ? Bytes.EMPTY
                : RowFormat.readValue(in, format.clusteringWidths().get(i));
        if (values.size() == i) {
          values.add(value);
        }
      }
    }
    return values;
  }

  List<RowFormat.ColumnFormat> readColumns(boolean isStatic) {
    List<RowFormat.ColumnFormat> all = format.columns(isStatic);
    long encoded = in.readVarint();
    BitSet missing =
        all.size() < Long.SIZE
            ? BitSet.valueOf(new long[] {encoded})
            : readMissing(all.size(), encoded);
    if (missing.length() > all.size()) {
      throw in.damaged("a column that the file does not list");
    }
    List<RowFormat.ColumnFormat> present = new ArrayList<>();
    for (int i = missing.nextClearBit(0); i < all.size(); i = missing.nextClearBit(i + 1)) {
      present.add(all.get(i));
    }
    return present;
  }

  private BitSet readMissing(int total, long missingCount) {
    if (missingCount < 0 || missingCount > total) {
      throw in.damaged(missingCount + " missing columns of " + total);
    }
    boolean listsPresent = total - missingCount < total / 2;
    BitSet listed = new BitSet(total);
    for (long left = listsPresent ? total - missingCount : missingCount; left > 0; left--) {
      long index = in.readVarint();
      if (index < 0 || index >= total) {
        throw in.damaged("a column that the file does not list");
      }
      listed.set((int) index);
    }
    if (listsPresent) {
      listed.flip(0, total);
    }
    return listed;
  }
}
