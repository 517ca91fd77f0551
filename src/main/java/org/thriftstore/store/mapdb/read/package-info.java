/** The read path: slices, scans and index look-ups over the trees. */
@NullMarked
package org.thriftstore.store.mapdb.read;

import org.jspecify.annotations.NullMarked;
