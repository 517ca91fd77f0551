/** Slices, scans and index look-ups as queries of the cluster. */
@NullMarked
package org.thriftstore.store.cluster.read;

import org.jspecify.annotations.NullMarked;
