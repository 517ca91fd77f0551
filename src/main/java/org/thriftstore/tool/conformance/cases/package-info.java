/** The behaviours that the suite checks, by topic. */
@NullMarked
package org.thriftstore.tool.conformance.cases;

import org.jspecify.annotations.NullMarked;
