package org.thriftstore.protocol.thrift.wire.struct;

import java.util.Map;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A trigger of a column family. */
public record TriggerDef(@Required(1) String name, @Required(2) Map<String, String> options) {}
