/** Measures any Thrift Cassandra, and compares Thriftstore with real releases. */
@NullMarked
package org.thriftstore.tool.bench;

import org.jspecify.annotations.NullMarked;
