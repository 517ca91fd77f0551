package org.thriftstore.store.mapdb.file.block;

import static org.thriftstore.store.mapdb.file.block.Format2.IN_THOUSANDS;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_ATTRIBUTES;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_FORM;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_NAME;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_ROW;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_TIMESTAMP;
import static org.thriftstore.store.mapdb.file.block.Format2.NEW_VALUE_LENGTH;
import static org.thriftstore.store.mapdb.file.block.Format2.THOUSAND;

import java.util.List;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.Leaf;
import org.thriftstore.store.mapdb.row.Varints;

/**
 * Packs entries into blocks of {@link Format2}, one block after another. Like fields go into the
 * same stream, so that what repeats from row to row is not broken up by what does not.
 */
public final class BlockPacker {
  private final BytesBuilder shapes = new BytesBuilder();
  private final BytesBuilder names = new BytesBuilder();
  private final BytesBuilder lengths = new BytesBuilder();
  private final BytesBuilder noise = new BytesBuilder();
  private final BytesBuilder values = new BytesBuilder();
  private final List<BytesBuilder> streams = List.of(shapes, names, lengths, noise, values);

  private final DeltaField rowKey = new DeltaField();
  private final DeltaField key = new DeltaField();
  private final DeltaField attributes = new DeltaField();
  private final DeltaField name = new DeltaField();
  private int flags;
  private NameMask mask = NameMask.NONE;
  private long timestamp;
  private int valueLength;

  private boolean rowIsNew;
  private int unpackedBytes;

  /** The first block starts before every position. */
  public BlockPacker() {
    start(Bytes.EMPTY);
  }

  private void start(Bytes low) {
    streams.forEach(stream -> stream.truncate(0));
    List.of(rowKey, key, attributes, name).forEach(DeltaField::clear);
    flags = 0;
    mask = NameMask.NONE;
    timestamp = 0;
    valueLength = 0;
    unpackedBytes = 0;
    rowKey.write(low, lengths, noise);
  }

  /** Starts a row's fragment, which must get an entry. */
  public void startRow(Bytes newRowKey, boolean hasBoundaries) {
    rowKey.write(newRowKey, lengths, noise);
    lengths.addByte(hasBoundaries ? 1 : 0);
    rowIsNew = true;
    unpackedBytes += newRowKey.length() + Leaf.OFFSET_BYTES;
  }

  public void add(Entry entry) {
    Entry.Parts parts = entry.parts();
    int changesAt = shapes.length();
    shapes.addByte(0);
    key.write(parts.key(), shapes, names);
    int changes = rowIsNew ? NEW_ROW : 0;
    changes |= addForm(parts.flags(), NameMask.choose(parts.storedName(), parts.key()));
    changes |= addTimestamp(parts.timestamp());
    changes |= addIfNew(attributes, parts.attributes(), NEW_ATTRIBUTES);
    changes |= addIfNew(name, mask.apply(parts.storedName(), parts.key()), NEW_NAME);
    changes |= addValue(parts.value());
    shapes.array()[changesAt] = (byte) changes;
    rowIsNew = false;
    unpackedBytes += entry.size() + Leaf.OFFSET_BYTES;
  }

  private int addForm(int newFlags, NameMask newMask) {
    if (newFlags == flags && newMask == mask) {
      return 0;
    }
    flags = newFlags;
    mask = newMask;
    shapes.addByte(flags).addByte(mask.code);
    return NEW_FORM;
  }

  private int addTimestamp(long next) {
    // An overflow is undone by the same overflow when the difference is added again.
    long difference = next - timestamp;
    if (difference == 0) {
      return 0;
    }
    timestamp = next;
    boolean inThousands = difference % THOUSAND == 0;
    long stored = inThousands ? difference / THOUSAND : difference;
    Varints.add(noise, (stored << 1) ^ (stored >> 63));
    return inThousands ? NEW_TIMESTAMP | IN_THOUSANDS : NEW_TIMESTAMP;
  }

  private int addIfNew(DeltaField field, Bytes next, int change) {
    if (next.equals(field.value())) {
      return 0;
    }
    field.write(next, shapes, names);
    return change;
  }

  private int addValue(Bytes value) {
    values.add(value);
    if (value.length() == valueLength) {
      return 0;
    }
    valueLength = value.length();
    Varints.add(lengths, valueLength);
    return NEW_VALUE_LENGTH;
  }

  public boolean isEmpty() {
    return unpackedBytes == 0;
  }

  /** About the size of the block so far, before compression. */
  public int packedBytes() {
    return shapes.length() + names.length() + lengths.length() + noise.length() + values.length();
  }

  /** The size of its keys and leaves once it is unpacked. */
  public int unpackedBytes() {
    return unpackedBytes;
  }

  /** Gives the block, and starts the next one where this one ends. */
  public Bytes finish(Bytes high, int detachedBytes) {
    rowKey.write(high, lengths, noise);
    BytesBuilder out = new BytesBuilder(packedBytes() + 32);
    Varints.add(out, detachedBytes);
    Varints.add(out, unpackedBytes);
    for (BytesBuilder stream : streams) {
      Varints.addSized(out, Bytes.wrap(stream.array(), 0, stream.length()));
    }
    start(high);
    return Bytes.wrap(out.array(), 0, out.length());
  }
}
