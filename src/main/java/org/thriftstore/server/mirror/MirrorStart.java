package org.thriftstore.server.mirror;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Ports;
import org.thriftstore.server.mirror.repair.SchemaFollower;
import org.thriftstore.server.mirror.state.Ledger;
import org.thriftstore.server.mirror.state.MirrorSettings;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.mirror.state.MirrorState;
import org.thriftstore.server.mirror.state.OldCluster;
import org.thriftstore.store.Store;
import org.thriftstore.tool.client.Printable;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;

/** What a start checks of a directory and of the old cluster, before anything is mirrored. */
public final class MirrorStart {
  private static final Logger LOG = LoggerFactory.getLogger(MirrorStart.class);

  private final MirrorSettings settings;
  private final Configuration configuration;
  private final MirrorState state;
  private final @Nullable Catalog oldSchema;

  private MirrorStart(
      MirrorSettings settings,
      Configuration configuration,
      MirrorState state,
      @Nullable Catalog oldSchema) {
    this.settings = settings;
    this.configuration = configuration;
    this.state = state;
    this.oldSchema = oldSchema;
  }

  /** Null if the mirror has finished. Only a first start needs the old cluster to be up. */
  public static @Nullable MirrorStart survey(MirrorSettings settings, Configuration configuration) {
    MirrorState saved = Ledger.read(settings.directory());
    if (saved == null) {
      return first(settings, configuration);
    }
    if (saved.stage() == MirrorStage.FINISHED) {
      LOG.warn("The mirror in {} has finished, so --mirror is ignored", settings.directory());
      return null;
    }
    for (String name : saved.tables().keySet()) {
      List<String> names = Splitter.on('.').limit(2).splitToList(name);
      if (!settings.selection().includes(names.get(0), names.get(1)) && saved.weLead(name)) {
        throw new OperatorException(
            name + " is answered for here, and cannot be excluded now. Run `mirror back` first.");
      }
    }
    return new MirrorStart(
        settings, adapted(configuration, configuration.partitioner()), saved, null);
  }

  private static MirrorStart first(MirrorSettings settings, Configuration configuration) {
    OldCluster old = new OldCluster(settings, null);
    try (Remote remote = old.remote()) {
      List<Keyspace> keyspaces =
          new RemoteSchema(remote).readToMove(settings.selection(), leftOut -> {});
      Partitioner actual = remote.partitioner();
      Partitioner named = configuration.partitioner();
      if (named == null && !configuration.isSample() && !configuration.node().sharesStore()) {
        named = Partitioners.RANDOM;
      }
      if (actual != null && named != null && !actual.className().equals(named.className())) {
        throw new OperatorException(
            "The old cluster's partitioner is %s. Name it in %s, so that range scans keep their order."
                .formatted(actual.className(), configuration.source()));
      }
      return new MirrorStart(
          settings,
          adapted(configuration, actual == null ? named : actual),
          MirrorState.first(old.askName(), old.askRelease()),
          new Catalog(Maps.uniqueIndex(keyspaces, Keyspace::name)));
    }
  }

  /** With the native port closed, and without the sample's keyspaces. */
  private static Configuration adapted(Configuration given, @Nullable Partitioner partitioner) {
    Ports ports = given.ports();
    if (ports.nativePort() != null && !ports.nativePortIsOptional()) {
      LOG.warn("The native port stays closed while mirroring, as its writes would pass the mirror");
    }
    return new Configuration(
        given.source(),
        given.isSample(),
        given.node(),
        given.thriftApiVersion(),
        partitioner,
        given.isSample() ? List.of() : given.keyspaces(),
        given.engine(),
        new Ports(
            ports.address(),
            ports.thriftPort(),
            null,
            false,
            ports.httpAddress(),
            ports.httpPort()),
        given.tls(),
        given.logins(),
        given.limits(),
        given.slowCallThreshold(),
        given.unused());
  }

  /** What the server is to start with. */
  public Configuration configuration() {
    return configuration;
  }

  MirrorSettings settings() {
    return settings;
  }

  /** Checks the store against the state, and marks it as partial at a first start. */
  MirrorState claim(Store store) {
    boolean isEmbedded = !configuration.node().sharesStore();
    if (oldSchema == null) {
      String mark = store.catalog().mirrorStage();
      if (isEmbedded
          && (mark.isEmpty()
              || (state.stage() == MirrorStage.SWITCHED && !mark.equals(state.stage().label())))) {
        throw new OperatorException(
            settings.directory()
                + " does not hold the data that its mirror left there. Mirror into a new directory.");
      }
      // Another server may have run, and stopped, since the survey.
      return requireNonNull(Ledger.read(settings.directory()));
    }
    for (Table table : oldSchema.storedTables()) {
      Table ours = store.catalog().table(table.keyspace(), table.name());
      if (ours != null) {
        SchemaFollower.requireEmpty(store, ours);
      }
    }
    if (!state.clusterName().equals(configuration.node().clusterName())) {
      LOG.warn(
          "The old cluster is called '{}', but after the switch clients are told '{}'. Set ClusterName to keep it.",
          Printable.escape(state.clusterName()),
          configuration.node().clusterName());
    }
    if (isEmbedded) {
      store.changeCatalog(
          it ->
              new Catalog(
                  it.keyspaces(), it.configured(), state.release(), MirrorStage.FOLLOWING.label()));
    }
    return state;
  }

  /** Refuses to serve or back up the directory of a mirror that has not finished. */
  public static void requireFinished(Path directory) {
    MirrorState saved = Ledger.read(directory);
    if (saved != null && saved.stage() != MirrorStage.FINISHED) {
      throw new OperatorException(
          directory
              + " belongs to a mirror that has not finished. Start it with --mirror, and end that with `mirror finish`.");
    }
  }

  /** Refuses to serve an embedded store that a mirror has only partly filled, or a copy of one. */
  public static void requireWhole(Store store, Path directory) {
    requireFinished(directory);
    MirrorState saved = Ledger.read(directory);
    if (saved != null && !saved.isAtRest()) {
      markWhole(store, new Ledger(directory, saved));
    }
    if (!store.catalog().mirrorStage().isEmpty()) {
      throw new OperatorException(
          directory
              + " holds a copy from a mirror that had not finished, so rows may be missing. Mirror again into a new directory.");
    }
  }

  /** The last step of a finish, which a start completes if it was cut short. */
  static void markWhole(Store store, Ledger ledger) {
    if (!store.catalog().mirrorStage().isEmpty()) {
      store.changeCatalog(it -> it.withMirrorStage(""));
    }
    ledger.commit(it -> it.atRest(true));
  }
}
