package org.thriftstore.server.monitor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Lists;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.tool.reference.ServerProcess;

/** The headless Chromium on the PATH, driven through its chromedriver. */
final class Browser implements AutoCloseable {
  private final HttpClient http = HttpClient.newHttpClient();
  private final Gson gson = new Gson();
  private final Process driver;
  private String address;

  Browser(Path directory) throws Exception {
    int port = ServerProcess.freePort(InetAddress.getLoopbackAddress());
    Path log = directory.resolve("chromedriver.log");
    driver =
        new ProcessBuilder("chromedriver", "--port=" + port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Eventually.holds(
        "chromedriver starts",
        () -> Files.exists(log) && Files.readString(log).contains("started successfully"));
    List<String> flags =
        Lists.newArrayList(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--user-data-dir=" + directory.resolve("profile"));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root with its sandbox.
      flags.add("--no-sandbox");
    }
    address = "http://127.0.0.1:" + port + "/session";
    JsonElement session =
        post(
            "",
            Map.of(
                "capabilities",
                Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", flags)))));
    address += "/" + session.getAsJsonObject().get("sessionId").getAsString();
  }

  void open(String url, int widthPixels) throws Exception {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", widthPixels, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    post("/url", Map.of("url", url));
  }

  /** The value of a JavaScript expression, as text. */
  String evaluate(String expression) throws Exception {
    return post(
            "/execute/sync",
            Map.of("script", "return String(" + expression + ")", "args", List.of()))
        .getAsString();
  }

  /** What the page shows, with each run of blanks as one. */
  String text() throws Exception {
    return evaluate("document.body.innerText").replaceAll("\\s+", " ");
  }

  void awaitText(String expected) throws Exception {
    try {
      Eventually.holds("the page shows " + expected, () -> text().contains(expected));
    } catch (AssertionError e) {
      throw new AssertionError(expected + " is not in " + text(), e);
    }
  }

  private void devTools(String command, Map<String, Object> parameters) throws Exception {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonElement post(String path, Object body) throws Exception {
    HttpResponse<String> response =
        http.send(
            HttpRequest.newBuilder(URI.create(address + path))
                .POST(BodyPublishers.ofString(gson.toJson(body)))
                .build(),
            BodyHandlers.ofString());
    assertEquals(200, response.statusCode(), response.body());
    return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
  }

  @Override
  public void close() throws IOException {
    try {
      http.sendAsync(
              HttpRequest.newBuilder(URI.create(address)).DELETE().build(),
              BodyHandlers.discarding())
          .join();
    } finally {
      driver.destroy();
    }
  }
}
