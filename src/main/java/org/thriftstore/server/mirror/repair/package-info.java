/** A mirror's background work: following the schema, copying, comparing and repairing. */
@NullMarked
package org.thriftstore.server.mirror.repair;

import org.jspecify.annotations.NullMarked;
