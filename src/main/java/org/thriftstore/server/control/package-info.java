/** How commands on the server's machine reach it: a socket in its data directory. */
@NullMarked
package org.thriftstore.server.control;

import org.jspecify.annotations.NullMarked;
