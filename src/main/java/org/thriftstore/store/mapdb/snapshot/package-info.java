/** Makes, lists and clears snapshots. */
@NullMarked
package org.thriftstore.store.mapdb.snapshot;

import org.jspecify.annotations.NullMarked;
