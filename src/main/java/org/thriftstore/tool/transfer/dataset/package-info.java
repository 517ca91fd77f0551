/** Loads cassandra-unit's datasets, in XML, JSON and YAML. */
@NullMarked
package org.thriftstore.tool.transfer.dataset;

import org.jspecify.annotations.NullMarked;
