package dev.samovar.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.distribution.Api;
import dev.samovar.distribution.Product;
import dev.samovar.kernel.server.workspace.Submissions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Measures the packaged server with one small transformation: the time of a warm run, and then the heap and the rate
 * under many clients. It exits with 1 if any run fails. Arguments: {@code FILE.ktr [RUNS [CLIENTS]]}; the file gets a
 * folder to write to in the parameter OUT_DIR. docs/server.md has the command.
 */
public final class ServerLoad {
    private static final String PASSWORD = "only-for-this-benchmark";
    private static final int ROUNDS = 5;

    private final Path folder;
    private final Process server;
    private final Api api;
    private final AtomicInteger failures = new AtomicInteger();

    private ServerLoad(Path folder, Process server, Api api) {
        this.folder = folder;
        this.server = server;
        this.api = api;
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("samovar-load");
        Files.copy(Path.of(arguments[0]), folder.resolve("small.ktr"));
        Product.Started started = new Product(folder)
                .with("SAMOVAR_ADMIN_PASSWORD", PASSWORD)
                .with("PENTAHO_DI_JAVA_OPTIONS", System.getenv().getOrDefault("PENTAHO_DI_JAVA_OPTIONS", "-Xmx256m"))
                .start("samovar", "serve", "--port", 0);
        ServerLoad load;
        try {
            while (!Files.readString(started.log()).contains("Listening")) {
                if (started.process().waitFor(100, TimeUnit.MILLISECONDS)) {
                    throw new IllegalStateException(Files.readString(started.log()));
                }
            }
            URI address =
                    URI.create(Files.readString(started.log()).replaceFirst("(?s).*Listening on (\\S+),.*", "$1"));
            load = new ServerLoad(folder, started.process(), new Api(address).as("admin", PASSWORD));
            load.timeSingleRuns("after 200 runs", 200);
            load.loadWith(
                    arguments.length > 1 ? Integer.parseInt(arguments[1]) : 20_000,
                    arguments.length > 2 ? Integer.parseInt(arguments[2]) : 16);
            load.timeSingleRuns("after the load", 0);
        } finally {
            started.process().destroy();
            started.await();
            System.out.printf("history file after shutting down: %d MB%n", historyMegabytes(folder));
            Submissions.delete(folder);
        }
        System.out.printf("failed runs: %d%n", load.failures.get());
        System.exit(load.failures.get() == 0 ? 0 : 1);
    }

    /** From the request to the reply, which comes once the history has the run's end. In milliseconds. */
    private double run(int client) throws IOException, InterruptedException {
        String out = Files.createDirectories(folder.resolve("out-" + client)).toString();
        long start = System.nanoTime();
        Api.Reply reply = api.run("small.ktr", Map.of("OUT_DIR", out));
        double took = (System.nanoTime() - start) / 1e6;
        if (!reply.at("/status").equals("SUCCEEDED") && failures.incrementAndGet() == 1) {
            System.out.println(reply.body());
        }
        return took;
    }

    private void timeSingleRuns(String when, int warmUp) throws IOException, InterruptedException {
        double[] times = new double[500];
        for (int i = -warmUp; i < times.length; i++) {
            times[Math.max(i, 0)] = run(0);
        }
        Arrays.sort(times);
        System.out.printf(
                "one client, %s: median %.1f ms, 99th percentile %.1f ms; load average %.1f%n",
                when,
                times[times.length / 2],
                times[times.length * 99 / 100],
                java.lang.management.ManagementFactory.getOperatingSystemMXBean()
                        .getSystemLoadAverage());
    }

    private void loadWith(int runs, int clients) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        for (int round = 1; round <= ROUNDS; round++) {
            AtomicInteger left = new AtomicInteger(runs / ROUNDS);
            Duration cpu = cpuTime();
            long start = System.nanoTime();
            List<Callable<Boolean>> work = IntStream.range(0, clients)
                    .<Callable<Boolean>>mapToObj(client -> () -> {
                        while (left.getAndDecrement() > 0) {
                            run(client);
                        }
                        return true;
                    })
                    .toList();
            for (Future<Boolean> done : threads.invokeAll(work)) {
                done.get();
            }
            double count = (double) runs / ROUNDS;
            System.out.printf(
                    "%,d runs from %d clients: %.0f a second, %.1f ms of server CPU each; live heap %.1f MB, %d threads, history file %d MB%n",
                    round * runs / ROUNDS,
                    clients,
                    count / ((System.nanoTime() - start) / 1e9),
                    cpuTime().minus(cpu).toMillis() / count,
                    liveHeap() / 1e6,
                    metric("jvm_threads_current"),
                    historyMegabytes(folder));
        }
        threads.shutdown();
    }

    private Duration cpuTime() {
        return server.info().totalCpuDuration().orElseThrow();
    }

    private static long historyMegabytes(Path folder) throws IOException {
        return Files.size(folder.resolve("state/server/state.mv.db")) >> 20;
    }

    /** The histogram's last line has the bytes that a full collection has left. */
    private long liveHeap() throws IOException {
        Process histogram = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        Long.toString(server.pid()),
                        "GC.class_histogram")
                .start();
        return Long.parseLong(new String(histogram.getInputStream().readAllBytes(), UTF_8)
                .strip()
                .replaceFirst("(?s).*\\s", ""));
    }

    private long metric(String name) throws IOException, InterruptedException {
        return Long.parseLong(api.get("/metrics").body().replaceFirst("(?s).*\n" + name + " (\\d+).*", "$1"));
    }
}
