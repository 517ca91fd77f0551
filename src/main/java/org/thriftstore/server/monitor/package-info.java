/** Shows a running server to its operator: slow calls, health, metrics and the status page. */
@NullMarked
package org.thriftstore.server.monitor;

import org.jspecify.annotations.NullMarked;
