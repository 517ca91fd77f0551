/** Takes each client's call to the side that answers, and then to the other. */
@NullMarked
package org.thriftstore.server.mirror.calls;

import org.jspecify.annotations.NullMarked;
