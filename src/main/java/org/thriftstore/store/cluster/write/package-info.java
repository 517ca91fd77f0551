/** Mutations, plain or on a condition, as statements to the cluster. */
@NullMarked
package org.thriftstore.store.cluster.write;

import org.jspecify.annotations.NullMarked;
