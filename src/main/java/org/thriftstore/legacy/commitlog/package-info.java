/** Reads the mutations in Cassandra's commit logs, and tells a torn tail from damage. */
@NullMarked
package org.thriftstore.legacy.commitlog;

import org.jspecify.annotations.NullMarked;
