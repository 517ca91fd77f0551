/** How clients reach the database: sockets, Thrift and the native protocol. */
@NullMarked
package org.thriftstore.protocol;

import org.jspecify.annotations.NullMarked;
