package org.thriftstore;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;

class LayeringTest {
  private static final String ROOT = "org.thriftstore.";

  /** From the top down. A package may use its own layer and those below. */
  private static final ImmutableList<List<String>> LAYERS =
      ImmutableList.of(
          List.of("cli", "embed"),
          List.of("server"),
          List.of("tool"),
          List.of("protocol"),
          List.of("cql"),
          List.of("db"),
          List.of("store"),
          List.of("model"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Bytes.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void importsPointDownward() {
    List<String> upward =
        PRODUCT.stream()
            .flatMap(origin -> origin.getDirectDependenciesFromSelf().stream())
            .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
            .filter(use -> layerOf(use.getTargetClass()) < layerOf(use.getOriginClass()))
            .map(Dependency::getDescription)
            .toList();
    assertEquals(List.of(), upward);
  }

  @Test
  void packagesFormNoCycle() {
    SlicesRuleDefinition.slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheWiringReadsTheConfiguration() {
    onlyUsedIn(ROOT + "server.config..", "cli", "embed", "server");
  }

  @Test
  void wireTypesStayWithTheirProtocol() {
    onlyUsedIn("org.apache.thrift..", "protocol.thrift", "tool.client");
    onlyUsedIn(
        "com.datastax.oss.protocol..", "protocol.nativeproto", "store.cluster", "cql.forward");
  }

  @Test
  void onlyTheEmbeddedEngineKnowsMapDb() {
    onlyUsedIn("org.mapdb..", "store.mapdb");
  }

  @Test
  void thereIsNoMutableStaticState() {
    fields()
        .that()
        .areStatic()
        .and()
        .haveNameNotMatching(".*\\$.*")
        .and()
        .areDeclaredInClassesThat()
        .resideOutsideOfPackage(ROOT + "cql.grammar")
        .should()
        .beFinal()
        .andShould()
        .notHaveRawType(DescribedPredicate.describe("a mutable holder", LayeringTest::isMutable))
        .check(PRODUCT);
  }

  /** Unmodifiable collections are declared by their interfaces, so only classes are judged. */
  private static boolean isMutable(JavaClass type) {
    boolean container = type.isAssignableTo(Collection.class) || type.isAssignableTo(Map.class);
    boolean immutable =
        type.isAssignableTo(ImmutableCollection.class) || type.isAssignableTo(ImmutableMap.class);
    return (container && !type.isInterface() && !immutable)
        || type.getPackageName().equals("java.util.concurrent.atomic")
        || type.getName().matches("java\\.util\\.concurrent\\..*(Map|Queue)")
        || type.isAssignableTo(ThreadLocal.class)
        || type.isAssignableTo(Executor.class);
  }

  private static void onlyUsedIn(String used, String... users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(users).map(user -> ROOT + user + "..").toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used)
        .check(PRODUCT);
  }

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().substring(ROOT.length()).replaceFirst("\\..*", "");
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      if (LAYERS.get(layer).contains(name)) {
        return layer;
      }
    }
    throw new AssertionError("The package " + name + " belongs to no layer");
  }
}
