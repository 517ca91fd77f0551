/** Reads the rows of Cassandra's schema tables, from 1.1 to 3.11, into definitions. */
@NullMarked
package org.thriftstore.model.schema.rows;

import org.jspecify.annotations.NullMarked;
