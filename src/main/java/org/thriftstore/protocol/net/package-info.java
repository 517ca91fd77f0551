/** What both protocols need of the network: listening, connections, TLS and limits. */
@NullMarked
package org.thriftstore.protocol.net;

import org.jspecify.annotations.NullMarked;
