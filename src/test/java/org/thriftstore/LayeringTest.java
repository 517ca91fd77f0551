package org.thriftstore;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.model.Bytes;

/** Holds the code to the package table and the rules of docs/architecture.md. */
class LayeringTest {
  private static final String ROOT = "org.thriftstore.";
  private static final Path SOURCES = Path.of("src/main/java/org/thriftstore");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Bytes.class.getProtectionDomain().getCodeSource().getLocation());

  /** A rule, and the package and field of a class that breaks it. */
  record Rule(ArchRule rule, String offender, String field) {
    @Override
    public String toString() {
      return offender + ": " + field;
    }
  }

  static Stream<Rule> rules() {
    return Stream.of(
        new Rule(importsPointDown(), "store", ROOT + "db.Session x;"),
        new Rule(
            onlyUsedIn(ROOT + "server.config", "cli", "embed", "server"),
            "tool.shell",
            ROOT + "server.config.Configuration x;"),
        new Rule(
            onlyUsedIn(
                ROOT + "protocol.thrift.wire.struct",
                "protocol.thrift",
                "tool",
                "cli",
                "server.mirror"),
            "protocol.nativeproto",
            ROOT + "protocol.thrift.wire.struct.Column x;"),
        new Rule(
            onlyUsedIn("org.apache.thrift", "protocol.thrift", "tool.client", "server.mirror"),
            "db",
            "org.apache.thrift.TException x;"),
        new Rule(
            onlyUsedIn(
                "com.datastax.oss.protocol",
                "protocol.nativeproto",
                "store.cluster",
                "cql.forward"),
            "cql",
            "com.datastax.oss.protocol.internal.Frame x;"),
        new Rule(onlyUsedIn("org.mapdb", "store.mapdb"), "store.cluster", "org.mapdb.DB x;"),
        new Rule(neverUses("protocol.net", "cql"), "protocol.net", ROOT + "cql.CqlEngine x;"),
        new Rule(
            neverUses("server.monitor", "store.mapdb"),
            "server.monitor",
            ROOT + "store.mapdb.MapDbStore x;"),
        new Rule(noMutableStaticState(), "db", "static int x;"),
        new Rule(noMutableStaticState(), "db", "static final ThreadLocal<String> X = null;"));
  }

  @ParameterizedTest
  @MethodSource("rules")
  void productKeepsTheRule(Rule rule) {
    rule.rule().check(PRODUCT);
  }

  @ParameterizedTest
  @MethodSource("rules")
  void ruleCatchesAnOffender(Rule rule, @TempDir Path directory) throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Offender.java"),
            "package %s; class Offender { %s }".formatted(ROOT + rule.offender(), rule.field()));
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", source.toString()));
    assertTrue(rule.rule().evaluate(new ClassFileImporter().importPath(directory)).hasViolation());
  }

  @Test
  void packageTableIsTheFolderListing() throws IOException {
    assertEquals(
        sources()
            .map(file -> SOURCES.relativize(file.getParent()).toString().replace('/', '.'))
            .collect(toCollection(TreeSet::new)),
        new TreeSet<>(documentedPackages()));
  }

  @Test
  void classesThatThePageNamesExist() throws IOException {
    String page = Files.readString(Path.of("docs/architecture.md"));
    Set<String> known = sources().map(MoreFiles::getNameWithoutExtension).collect(toSet());
    assertEquals(
        List.of(),
        Pattern.compile("`([A-Z][a-z]\\w+)")
            .matcher(
                page.substring(
                    page.indexOf("## A request"), page.indexOf("## The engine interface")))
            .results()
            .map(name -> name.group(1))
            .filter(name -> !known.contains(name) && !name.equals("RandomValues"))
            .toList());
  }

  @Test
  void noTwoClassesShareAName() throws IOException {
    assertEquals(
        List.of(),
        sources()
            .filter(file -> !file.endsWith("package-info.java"))
            .collect(groupingBy(Path::getFileName))
            .values()
            .stream()
            .filter(twins -> twins.size() > 1)
            .toList());
  }

  @Test
  void partsOfALayerFormNoCycle() {
    for (String layer : List.of("tool", "protocol", "store")) {
      SlicesRuleDefinition.slices()
          .matching(ROOT + layer + ".(*)..")
          .should()
          .beFreeOfCycles()
          .check(PRODUCT);
    }
  }

  private static Stream<Path> sources() throws IOException {
    try (Stream<Path> files = Files.walk(SOURCES)) {
      return files.filter(Files::isRegularFile).toList().stream();
    }
  }

  private static List<String> documentedPackages() {
    try {
      String page = Files.readString(Path.of("docs/architecture.md"));
      int start = page.indexOf("| Package |");
      return Pattern.compile("(?m)^\\| \\**`([a-z0-9.]+)`")
          .matcher(page.substring(start, page.indexOf("\n\n", start)))
          .results()
          .map(row -> row.group(1))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ArchRule importsPointDown() {
    List<String> layers = documentedPackages().stream().filter(it -> !it.contains(".")).toList();
    return classes()
        .should(
            ArchConditions.onlyHaveDependenciesWhere(
                DescribedPredicate.describe(
                    "the import points down the package table",
                    (Dependency use) ->
                        !use.getTargetClass().getPackageName().startsWith(ROOT)
                            || layers.indexOf(layerOf(use.getTargetClass()))
                                >= layers.indexOf(layerOf(use.getOriginClass())))));
  }

  private static String layerOf(JavaClass type) {
    return type.getPackageName().substring(ROOT.length()).replaceFirst("\\..*", "");
  }

  private static ArchRule onlyUsedIn(String used, String... users) {
    return noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(users).map(user -> ROOT + user + "..").toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used + "..");
  }

  private static ArchRule neverUses(String user, String used) {
    return noClasses()
        .that()
        .resideInAPackage(ROOT + user + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + used + "..");
  }

  private static ArchRule noMutableStaticState() {
    return fields()
        .that()
        .areStatic()
        .and()
        .haveNameNotMatching(".*\\$.*")
        .and()
        .areDeclaredInClassesThat()
        .resideOutsideOfPackage("..grammar")
        .should()
        .beFinal()
        .andShould()
        .notHaveRawType(DescribedPredicate.describe("a mutable holder", LayeringTest::isMutable));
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
}
