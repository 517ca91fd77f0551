package org.thriftstore.server.monitor;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Base64;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Database;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.User;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.ServerTls;

/** Serves /health, /metrics and the status page. Nothing that it serves changes anything. */
public final class HttpPort implements AutoCloseable {
  private static final int THREADS = 8;
  private static final String TEXT = "text/plain";
  private static final String BASIC = "Basic ";
  private static final Pattern LOCAL_HOST =
      Pattern.compile("(localhost|[\\d.]+|\\[[\\p{XDigit}:.]+])(:\\d+)?", Pattern.CASE_INSENSITIVE);
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Cache-Control", "no-store");

  private record Response(int code, String type, String body) {}

  private final HttpServer server;
  private final Monitor monitor;
  private final Database database;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS,
          new ThreadFactoryBuilder().setNameFormat("thriftstore-http-%d").setDaemon(true).build());

  private HttpPort(HttpServer server, Monitor monitor, Database database) {
    this.server = server;
    this.monitor = monitor;
    this.database = database;
  }

  /**
   * Opens the port.
   *
   * @param tls null for plain HTTP
   * @throws OperatorException if the address cannot be bound
   */
  public static HttpPort open(
      InetSocketAddress address, @Nullable ServerTls tls, Monitor monitor, Database database) {
    HttpPort port = new HttpPort(bind(address, tls), monitor, database);
    port.server.setExecutor(port.threads);
    port.server.createContext("/", port::handle);
    port.server.start();
    return port;
  }

  private static HttpServer bind(InetSocketAddress address, @Nullable ServerTls tls) {
    try {
      if (tls == null) {
        return HttpServer.create(address, 0);
      }
      HttpsServer secure = HttpsServer.create(address, 0);
      secure.setHttpsConfigurator(
          new HttpsConfigurator(tls.context()) {
            @Override
            public void configure(HttpsParameters connection) {
              connection.setSSLParameters(tls.parameters());
            }
          });
      return secure;
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot listen for HTTP on %s: %s"
              .formatted(
                  HostAndPort.fromParts(address.getHostString(), address.getPort()),
                  e.getMessage()),
          e);
    }
  }

  public InetSocketAddress address() {
    return server.getAddress();
  }

  public String scheme() {
    return server instanceof HttpsServer ? "https" : "http";
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response = answer(exchange);
      Headers headers = exchange.getResponseHeaders();
      HEADERS.forEach(headers::set);
      headers.set("Content-Type", response.type() + "; charset=utf-8");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(response.code(), -1);
      } else {
        byte[] body = response.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(response.code(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Response answer(HttpExchange exchange) throws IOException {
    if (!exchange.getRequestMethod().matches("GET|HEAD")) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      return new Response(HTTP_BAD_METHOD, TEXT, "This port is read-only.\n");
    }
    String path = exchange.getRequestURI().getPath();
    if (path.equals("/health")) {
      // Load balancers cannot log in, so the cause is left to the page and the log.
      return monitor.problem() == null
          ? new Response(HTTP_OK, TEXT, "ok\n")
          : new Response(HTTP_UNAVAILABLE, TEXT, "failing\n");
    }
    if (mayBeAnotherSite(exchange.getRequestHeaders().getFirst("Host"))) {
      return new Response(HTTP_FORBIDDEN, TEXT, "Ask for this page as localhost or 127.0.0.1.\n");
    }
    User user = login(exchange);
    if (user == null) {
      exchange
          .getResponseHeaders()
          .set("WWW-Authenticate", BASIC + "realm=\"Thriftstore\", charset=\"UTF-8\"");
      return new Response(
          HTTP_UNAUTHORIZED,
          TEXT,
          "Log in as one of the server's users. After many failures, wait a few seconds.\n");
    }
    return switch (path) {
      case "/" -> asset("index.html", "text/html");
      case "/status.css" -> asset("status.css", "text/css");
      case "/status.js", "/dom.js", "/plot.js", "/units.js" ->
          asset(path.substring(1), "text/javascript");
      case "/status.json" -> new Response(HTTP_OK, "application/json", monitor.statusJson(user));
      case "/metrics" -> new Response(HTTP_OK, TEXT + "; version=0.0.4", monitor.metrics(user));
      default -> new Response(HTTP_NOT_FOUND, TEXT, "There are /, /health and /metrics.\n");
    };
  }

  /** A web site can point its own name at loopback, and so read this port through a browser. */
  private boolean mayBeAnotherSite(@Nullable String host) {
    return !database.access().requiresLogin()
        && address().getAddress().isLoopbackAddress()
        && host != null
        && !LOCAL_HOST.matcher(host).matches();
  }

  private @Nullable User login(HttpExchange exchange) {
    String authorization = exchange.getRequestHeaders().getFirst("Authorization");
    if (!database.access().requiresLogin()) {
      return User.ANONYMOUS;
    }
    if (authorization == null || !authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return null;
    }
    String[] parts =
        new String(Base64.decodeBase64(authorization.substring(BASIC.length())), UTF_8)
            .split(":", 2);
    try {
      // With only a few threads, none can be spared to wait out a penalty.
      return parts.length < 2
          ? null
          : database
              .logins()
              .login(
                  Map.of(AccessPolicy.USERNAME, parts[0], AccessPolicy.PASSWORD, parts[1]),
                  exchange.getRemoteAddress().getAddress(),
                  Duration.ZERO);
    } catch (RequestException e) {
      return null;
    }
  }

  private static Response asset(String name, String type) throws IOException {
    return new Response(
        HTTP_OK, type, Resources.toString(Resources.getResource(HttpPort.class, name), UTF_8));
  }

  @Override
  public void close() {
    server.stop(0);
    MoreExecutors.shutdownAndAwaitTermination(threads, Duration.ofSeconds(10));
  }
}
