/** Creates, alters, truncates and drops tables, and builds their indexes. */
@NullMarked
package org.thriftstore.store.mapdb.catalog;

import org.jspecify.annotations.NullMarked;
