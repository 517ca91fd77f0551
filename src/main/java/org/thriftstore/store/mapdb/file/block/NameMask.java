package org.thriftstore.store.mapdb.file.block;

import org.thriftstore.model.Bytes;

/**
 * The sort key of a number or a UUID is its name with some bits flipped, and perhaps reordered. The
 * exclusive or of the two is then the same for every cell, so that the name costs nothing to store.
 * Any mask is right for any name that is short enough; a wrong guess only costs bytes.
 */
enum NameMask {
  NONE(0),
  /** The name against the end of the key. */
  STRAIGHT(1),
  /** The same, but the key has the time's high, middle and low parts in the opposite order. */
  TIME_UUID(2);

  private static final int UUID_BYTES = 16;
  private static final int[] TIME_ORDER = {4, 5, 6, 7, 2, 3, 0, 1};

  /** As stored. */
  final int code;

  NameMask(int code) {
    this.code = code;
  }

  static NameMask withCode(int code) {
    return code == NONE.code ? NONE : code == STRAIGHT.code ? STRAIGHT : TIME_UUID;
  }

  static NameMask choose(Bytes name, Bytes key) {
    int length = name.length();
    if (length < Integer.BYTES || length > UUID_BYTES || length > key.length()) {
      return NONE;
    }
    if (length == UUID_BYTES && TIME_UUID.matchesAround(3, name, key)) {
      return TIME_UUID;
    }
    return STRAIGHT.matchesAround(3, name, key) ? STRAIGHT : NONE;
  }

  /** Masks a name, or unmasks it again. */
  Bytes apply(Bytes name, Bytes key) {
    if (this == NONE) {
      return name;
    }
    byte[] masked = new byte[name.length()];
    for (int i = 0; i < masked.length; i++) {
      masked[i] = maskedAt(i, name, key);
    }
    return Bytes.wrap(masked);
  }

  /** Whether a byte and the one before it are both the key's, or both their inverse. */
  private boolean matchesAround(int index, Bytes name, Bytes key) {
    byte masked = maskedAt(index, name, key);
    return (masked == 0 || masked == -1) && masked == maskedAt(index - 1, name, key);
  }

  private byte maskedAt(int index, Bytes name, Bytes key) {
    int place = this == TIME_UUID && index < TIME_ORDER.length ? TIME_ORDER[index] : index;
    return (byte) (name.byteAt(index) ^ key.byteAt(key.length() - name.length() + place));
  }
}
