package org.thriftstore.store.mapdb.file.block;

import java.util.function.IntFunction;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.DetachedValue;

/**
 * A value in the chunks before its block, which are numbered up to -1.
 *
 * @param pieces gives what the block's chunk of a number holds
 */
record ChunkedValue(int length, IntFunction<Bytes> pieces) implements DetachedValue {
  @Override
  public Bytes read(int from, int to) {
    byte[] bytes = new byte[to - from];
    for (int position = from; position < to; ) {
      Bytes piece = pieces.apply(position / Chunk.MAX_PIECE_BYTES - Chunk.countFor(length));
      int start = position % Chunk.MAX_PIECE_BYTES;
      Bytes wanted = piece.slice(start, Math.min(piece.length(), start + to - position));
      wanted.copyTo(bytes, position - from);
      position += wanted.length();
    }
    return Bytes.wrap(bytes);
  }
}
