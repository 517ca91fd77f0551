package org.thriftstore.protocol.thrift;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The tests of a class share one server, and each makes a keyspace of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedNodeTest {
  TestNode node;

  @BeforeAll
  void start(@TempDir Path directory) {
    node = TestNode.ordered(directory);
  }

  @AfterAll
  void stop() {
    node.close();
  }
}
