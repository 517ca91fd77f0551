package org.thriftstore.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.thriftstore.tool.transfer.export.Exporter;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    header = "Write a Thrift server's schema and data to a JSON Lines file.",
    description =
        "'import' reads the file back. An older file is replaced once the new one is whole.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore export --from old-db:9160 all.jsonl",
      "  thriftstore export --from old-db -k Shop - | gzip > shop.jsonl.gz"
    })
final class ExportCommand implements Callable<Integer> {
  @Option(names = "--from", paramLabel = "HOST:PORT", required = true, description = "The source.")
  private String from = "";

  @Parameters(paramLabel = "FILE", description = "The file to write, or - for standard output.")
  private Path file = Path.of("-");

  @Mixin private final TransferOptions options = new TransferOptions();
  @Mixin private final ExpiryOptions ttl = new ExpiryOptions();

  @Override
  public Integer call() throws IOException {
    try (Remote source = options.connect(from)) {
      if (file.toString().equals("-") || file.toString().equals("/dev/stdout")) {
        // System.out would hide a full disk or a closed pipe.
        new Exporter(source, ttl.expiry(), options.reportAside())
            .export(options.selection(), new FileOutputStream(FileDescriptor.out));
      } else {
        new Exporter(source, ttl.expiry(), options.report()).export(options.selection(), file);
      }
    }
    return ExitCode.OK;
  }
}
