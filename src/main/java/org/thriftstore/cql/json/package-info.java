/** Values as JSON, in Cassandra's spelling. */
@NullMarked
package org.thriftstore.cql.json;

import org.jspecify.annotations.NullMarked;
