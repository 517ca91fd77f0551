/** The blocks of data files in each format: how they are packed, compressed and checked. */
@NullMarked
package org.thriftstore.store.mapdb.file.block;

import org.jspecify.annotations.NullMarked;
