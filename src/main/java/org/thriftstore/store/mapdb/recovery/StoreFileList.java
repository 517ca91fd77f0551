package org.thriftstore.store.mapdb.recovery;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.log.SegmentReader;
import org.thriftstore.store.mapdb.manifest.ManifestFile;

/** The files that hold a stopped store's data, all of them and no others. */
public record StoreFileList(Path manifest, List<FileLocation> dataFiles, List<Path> logSegments) {
  /** Refuses a store that a start would refuse for its manifest or its log. It changes nothing. */
  public static StoreFileList of(MapDbOptions options) throws IOException {
    ManifestFile file = new ManifestFile(options.disk(), options.dataDirectory());
    Survey survey = Survey.of(options, Startup.intact(file));
    Startup.refuseOutdatedManifest(options, survey);
    Startup.refuseMissingLog(options, survey);
    for (long number : survey.segments()) {
      new SegmentReader(survey.log(), number)
          .read(
              payload -> {},
              damage -> {
                throw damage;
              });
    }
    return new StoreFileList(
        file.path(),
        survey.manifest().fileNumbers().stream()
            .sorted()
            .map(number -> new FileLocation(options.disk(), options.dataDirectory(), number))
            .toList(),
        survey.segments().stream().map(survey.log()::segment).toList());
  }
}
