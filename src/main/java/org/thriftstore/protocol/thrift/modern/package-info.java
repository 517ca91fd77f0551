/** The calls of Cassandra 0.7 to 3.11. */
@NullMarked
package org.thriftstore.protocol.thrift.modern;

import org.jspecify.annotations.NullMarked;
