package org.thriftstore.tool.transfer.dump;

import org.thriftstore.model.OperatorException;

/** How a release's sstable2json spells keys, names and values. */
public enum DumpStyle {
  /** 0.6: keys as text, and the rest in hexadecimal. */
  TEXT_KEYS,
  /** 0.7: all in hexadecimal. */
  HEX,
  /** 0.8 to 2.0: keys in hexadecimal, and the rest by their types. */
  TYPED_COLUMNS,
  /** 2.1 and 2.2: all by their types. */
  TYPED_KEYS;

  /** The style of a release such as "0.7" or "1.2.19". */
  public static DumpStyle ofRelease(String release) {
    return switch (release.replaceFirst("^(\\d\\.\\d)\\.\\d+$", "$1")) {
      case "0.5", "0.6" -> TEXT_KEYS;
      case "0.7" -> HEX;
      case "0.8", "1.0", "1.1", "1.2", "2.0" -> TYPED_COLUMNS;
      case "2.1", "2.2" -> TYPED_KEYS;
      default -> throw new OperatorException("--release must be from 0.6 to 2.2, not " + release);
    };
  }

  boolean hasTypedColumns() {
    return this == TYPED_COLUMNS || this == TYPED_KEYS;
  }
}
