/** Flushes and compactions, which write data files in the background. */
@NullMarked
package org.thriftstore.store.mapdb.merge;

import org.jspecify.annotations.NullMarked;
