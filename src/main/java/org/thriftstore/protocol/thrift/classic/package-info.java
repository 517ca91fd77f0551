/** The calls of Cassandra 0.5 and 0.6. */
@NullMarked
package org.thriftstore.protocol.thrift.classic;

import org.jspecify.annotations.NullMarked;
