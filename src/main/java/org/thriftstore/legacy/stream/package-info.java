/** The rows, cells and deletions that every reader of Cassandra's files gives. */
@NullMarked
package org.thriftstore.legacy.stream;

import org.jspecify.annotations.NullMarked;
