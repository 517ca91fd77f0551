/** Copies states of a store to another disk, each file once, and brings them back. */
@NullMarked
package org.thriftstore.store.mapdb.backup;

import org.jspecify.annotations.NullMarked;
