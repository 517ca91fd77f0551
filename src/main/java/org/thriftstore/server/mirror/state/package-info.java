/** What a mirror knows: its stage, each table's progress, and the rows in use or in doubt. */
@NullMarked
package org.thriftstore.server.mirror.state;

import org.jspecify.annotations.NullMarked;
