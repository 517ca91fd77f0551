/** Fills a new data directory from sorted streams, straight into data files. */
@NullMarked
package org.thriftstore.store.mapdb.load;

import org.jspecify.annotations.NullMarked;
