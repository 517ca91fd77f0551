/** The reads and writes that both generations of the Thrift API share. */
@NullMarked
package org.thriftstore.protocol.thrift.data;

import org.jspecify.annotations.NullMarked;
