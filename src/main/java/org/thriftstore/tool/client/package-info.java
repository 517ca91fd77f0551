/** A typed client for any Thrift Cassandra, of either generation. */
@NullMarked
package org.thriftstore.tool.client;

import org.jspecify.annotations.NullMarked;
