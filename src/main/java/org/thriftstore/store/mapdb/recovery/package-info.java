/** Opens a store after a stop or a crash, and repairs a damaged one. */
@NullMarked
package org.thriftstore.store.mapdb.recovery;

import org.jspecify.annotations.NullMarked;
