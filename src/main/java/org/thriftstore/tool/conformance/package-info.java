/** Checks the behaviour of any Thrift Cassandra over the wire, inside a keyspace of its own. */
@NullMarked
package org.thriftstore.tool.conformance;

import org.jspecify.annotations.NullMarked;
