/** The session with the cluster: statements, paging, retries and errors. */
@NullMarked
package org.thriftstore.store.cluster.driver;

import org.jspecify.annotations.NullMarked;
