package org.thriftstore.legacy.history;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** Flushes and compacts a real Cassandra on this machine, as nodetool does. */
record Maintenance(int port) {
  /** What its JVM needs to listen for that, on loopback alone. */
  List<String> jvmOptions() {
    return Stream.concat(
            Stream.of(
                    "host=127.0.0.1",
                    "port=" + port,
                    "rmi.port=" + port,
                    "authenticate=false",
                    "ssl=false")
                .map(it -> "-Dcom.sun.management.jmxremote." + it),
            Stream.of("-Djava.rmi.server.hostname=127.0.0.1"))
        .toList();
  }

  void flush(String keyspace, String... tables) {
    invoke("force(Table|Keyspace)Flush", keyspace, tables);
  }

  void compact(String keyspace, String... tables) {
    invoke("force(Table|Keyspace)Compaction", keyspace, tables);
  }

  @SuppressWarnings("BanJNDI") // The other end is the test's own child process, on loopback.
  private void invoke(String operation, String keyspace, String[] tables) {
    try (JMXConnector connector =
        JMXConnectorFactory.connect(
            new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi"))) {
      MBeanServerConnection beans = connector.getMBeanServerConnection();
      ObjectName service = new ObjectName("org.apache.cassandra.db:type=StorageService");
      MBeanOperationInfo found =
          Stream.of(beans.getMBeanInfo(service).getOperations())
              .filter(it -> it.getName().matches(operation) && it.getSignature().length > 1)
              .findFirst()
              .orElseThrow();
      String[] types =
          Stream.of(found.getSignature()).map(MBeanParameterInfo::getType).toArray(String[]::new);
      Object[] arguments =
          types.length == 2
              ? new Object[] {keyspace, tables}
              : new Object[] {false, keyspace, tables};
      beans.invoke(service, found.getName(), arguments, types);
    } catch (IOException | JMException e) {
      throw new AssertionError(e);
    }
  }
}
