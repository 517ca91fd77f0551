/** Finds the SSTables that count, checks them, and reads their rows. */
@NullMarked
package org.thriftstore.legacy.sstable;

import org.jspecify.annotations.NullMarked;
