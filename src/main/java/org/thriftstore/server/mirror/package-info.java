/** Stands in front of an old cluster, and moves its application over in stages. */
@NullMarked
package org.thriftstore.server.mirror;

import org.jspecify.annotations.NullMarked;
