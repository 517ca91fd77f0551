/** A typed client for any Thrift Cassandra, of either generation, and the reading of its schema. */
@NullMarked
package org.thriftstore.tool.client;

import org.jspecify.annotations.NullMarked;
