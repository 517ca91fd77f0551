/** Where a table's cells lie in the cluster's CQL tables. */
@NullMarked
package org.thriftstore.store.cluster.mapping;

import org.jspecify.annotations.NullMarked;
