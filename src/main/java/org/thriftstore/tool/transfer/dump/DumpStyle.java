package org.thriftstore.tool.transfer.dump;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;

/** How a release's sstable2json spells keys, names and values. */
public enum DumpStyle {
  /** 0.6: keys as text, and the rest in hexadecimal. */
  TEXT_KEYS,
  /** 0.7: all in hexadecimal. */
  HEX,
  /** 0.8 to 2.0: keys in hexadecimal, and the rest by their types. */
  TYPED_COLUMNS,
  /** 2.1.0: the rows of 2.1, but with keys in hexadecimal still. */
  TYPED_CELLS,
  /** 2.1.1 to 2.2: all by their types. */
  TYPED_KEYS;

  /** The styles of a release such as "0.7" or "1.2.19", or all if it is null. */
  public static Set<DumpStyle> ofRelease(@Nullable String release) {
    if (release == null) {
      return EnumSet.allOf(DumpStyle.class);
    }
    if (release.equals("2.1") || release.equals("2.1.0")) {
      return release.equals("2.1") ? Set.of(TYPED_CELLS, TYPED_KEYS) : Set.of(TYPED_CELLS);
    }
    return Set.of(
        switch (release.replaceFirst("^(\\d\\.\\d)\\.\\d+$", "$1")) {
          case "0.5", "0.6" -> TEXT_KEYS;
          case "0.7" -> HEX;
          case "0.8", "1.0", "1.1", "1.2", "2.0" -> TYPED_COLUMNS;
          case "2.1", "2.2" -> TYPED_KEYS;
          default ->
              throw new OperatorException(
                  "--release must be from 0.6 to 2.2, not "
                      + release
                      + ". 'adopt' reads the SSTables of every release");
        });
  }

  boolean hasTypedColumns() {
    return this != TEXT_KEYS && this != HEX;
  }

  /** Whether its rows have "cells", whose names are escaped. */
  boolean hasCells() {
    return this == TYPED_CELLS || this == TYPED_KEYS;
  }
}
