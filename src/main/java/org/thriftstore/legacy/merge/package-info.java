/** Reconciles a table's files, logs and replicas into one stream of rows, in bounded memory. */
@NullMarked
package org.thriftstore.legacy.merge;

import org.jspecify.annotations.NullMarked;
