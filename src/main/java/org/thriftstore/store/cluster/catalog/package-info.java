/** Reads the cluster's schema, and changes it. */
@NullMarked
package org.thriftstore.store.cluster.catalog;

import org.jspecify.annotations.NullMarked;
