package org.thriftstore.tool.conformance;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import java.util.List;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.conformance.cases.Behaviours;

/** One run of the suite against one server. Closing it removes the keyspace, if the run made it. */
public final class ConformanceSuite implements AutoCloseable {
  public static final String DEFAULT_KEYSPACE = "thriftstore_conformance";

  private final ThriftEndpoint server;
  private final SuiteKeyspace keyspace;

  /**
   * Makes the keyspace, or finds it as the suite defines it.
   *
   * @throws OperatorException with nothing changed, if it can do neither, or may not write there
   */
  public ConformanceSuite(ThriftEndpoint server, String keyspaceName) {
    this.server = server;
    this.keyspace = SuiteKeyspace.claim(server, keyspaceName);
    // Without access every check would fail, but for those of refusals, which would pass in vain.
    try (Probe probe = new Probe(server, server.generation(), keyspace)) {
      probe.row(SuiteTable.TEXT).fill("a");
    } catch (ThriftException e) {
      keyspace.close();
      throw new OperatorException(
          "Cannot write to keyspace " + keyspaceName + ": " + e.getMessage(), e);
    }
  }

  /** The element to add to the storage-conf.xml of a server that has only the classic API. */
  public static String keyspaceDefinition(String keyspaceName) {
    return SuiteKeyspace.definition(keyspaceName);
  }

  /** The behaviours of the generations that the server speaks. */
  public static List<Behaviour> behavioursOf(ThriftEndpoint server) {
    return Behaviours.all().stream()
        .filter(behaviour -> server.speaks(behaviour.section().generation()))
        .toList();
  }

  /** Checks a behaviour on connections and rows of its own, so any order will do. */
  public Outcome check(Behaviour behaviour) {
    Stopwatch stopwatch = Stopwatch.createStarted();
    try (Probe probe = new Probe(server, behaviour.section().generation(), keyspace)) {
      behaviour.check(probe);
    } catch (RuntimeException e) {
      // A wrong reply can trip a check in any way, and the other checks must still run.
      Outcome.Status status =
          e instanceof Verdict verdict ? verdict.status() : Outcome.Status.FAILED;
      return new Outcome(behaviour, status, printable(e), stopwatch.elapsed());
    }
    return new Outcome(behaviour, Outcome.Status.PASSED, "", stopwatch.elapsed());
  }

  /** A server's text may hold characters that neither a terminal nor XML should get. */
  private static String printable(RuntimeException failure) {
    String message = requireNonNullElse(failure.getMessage(), failure.toString());
    return message.replaceAll("[\\p{Cc}\\p{Cs}\\p{Cn}]", "?");
  }

  @Override
  public void close() {
    keyspace.close();
  }
}
