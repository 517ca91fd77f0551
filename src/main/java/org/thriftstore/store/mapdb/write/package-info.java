/** The write path: from a mutation to the log and the memtables. */
@NullMarked
package org.thriftstore.store.mapdb.write;

import org.jspecify.annotations.NullMarked;
