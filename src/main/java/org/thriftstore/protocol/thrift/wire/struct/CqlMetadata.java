package org.thriftstore.protocol.thrift.wire.struct;

import java.util.Map;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** The types of a CQL result's columns. */
public record CqlMetadata(
    @Required(1) Map<Bytes, String> nameTypes,
    @Required(2) Map<Bytes, String> valueTypes,
    @Required(3) String defaultNameType,
    @Required(4) String defaultValueType) {}
