package dev.samovar.kernel.server.api;

import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.log.Version;
import dev.samovar.kernel.plugin.PluginHost;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.RunFilter;
import dev.samovar.kernel.server.http.OpenApi;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.runs.RunStatistics;
import dev.samovar.kernel.server.runs.Runs;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.time.Instant;
import java.util.Locale;

/** Health, Prometheus's metrics, and the description of the API. */
public final class MonitoringRoutes {
    private final Runs runs;
    private final PluginHost plugins;

    record Health(String status) {}

    record ServerInfo(String version, Instant started, Runs.Load load) {}

    public MonitoringRoutes(Runs runs, PluginHost plugins) {
        this.runs = runs;
        this.plugins = plugins;
    }

    public void addTo(Routes routes) {
        routes.get(
                        "/health",
                        Role.ANYONE,
                        "200 while the server takes runs and its history answers; 503 while it shuts down")
                .returns(Health.class, request -> {
                    if (runs.load().draining()) {
                        throw Refusal.unavailable("The server is shutting down");
                    }
                    runs.list(RunFilter.ALL, 1);
                    return new Health("UP");
                });
        routes.get("/metrics", Role.VIEWER, "Metrics in Prometheus's text format")
                .produces(
                        "text/plain; version=0.0.4; charset=utf-8",
                        request -> request.context().result(metrics()));
        routes.get("/api/server", Role.VIEWER, "The server's version and load")
                .returns(ServerInfo.class, request -> new ServerInfo(Version.number(), started(), runs.load()));
        routes.get("/api/openapi.json", Role.VIEWER, "This description")
                .returns(Object.class, request -> OpenApi.describe(routes));
    }

    private static Instant started() {
        return Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime());
    }

    private String metrics() {
        StringBuilder text = new StringBuilder();
        Runs.Load load = runs.load();
        RunStatistics.Totals totals = runs.statistics().totals();
        gauge(text, "samovar_runs_running", "Runs under way.", load.running());
        gauge(text, "samovar_runs_queued", "Runs that wait for a place.", load.queued());
        declare(text, "samovar_runs_total", "counter", "Runs that have ended.");
        totals.ended()
                .forEach((status, count) -> sample(
                        text, "samovar_runs_total{status=\"" + status.name().toLowerCase(Locale.ROOT) + "\"}", count));
        declare(text, "samovar_runs_rejected_total", "counter", "Runs refused because the queue was full.");
        sample(text, "samovar_runs_rejected_total", totals.rejected());
        declare(
                text,
                "samovar_run_duration_seconds",
                "histogram",
                "How long runs took, without their time in the queue.");
        totals.atMost()
                .forEach((bound, count) -> sample(
                        text,
                        "samovar_run_duration_seconds_bucket{le=\"" + (bound.isInfinite() ? "+Inf" : bound) + "\"}",
                        count));
        sample(text, "samovar_run_duration_seconds_sum", totals.seconds());
        sample(text, "samovar_run_duration_seconds_count", totals.atMost().getOrDefault(Double.POSITIVE_INFINITY, 0L));
        try (PluginHost.Lease lease = plugins.lease()) {
            gauge(
                    text,
                    "samovar_plugins_broken",
                    "Plugins whose file does not load.",
                    lease.catalog().plugins().stream()
                            .filter(plugin -> plugin.state() != PluginInfo.State.ACTIVE)
                            .count());
        }
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        gauge(text, "jvm_heap_used_bytes", "Heap in use, garbage included.", heap.getUsed());
        gauge(text, "jvm_heap_max_bytes", "The heap's limit.", heap.getMax());
        gauge(
                text,
                "jvm_threads_current",
                "Live threads.",
                ManagementFactory.getThreadMXBean().getThreadCount());
        gauge(
                text,
                "jvm_classes_currently_loaded",
                "Loaded classes.",
                ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
        gauge(
                text,
                "process_start_time_seconds",
                "When the server started.",
                started().getEpochSecond());
        return text.toString();
    }

    private static void gauge(StringBuilder text, String name, String help, long value) {
        declare(text, name, "gauge", help);
        sample(text, name, value);
    }

    private static void declare(StringBuilder text, String name, String type, String help) {
        text.append("# HELP ")
                .append(name)
                .append(' ')
                .append(help)
                .append("\n# TYPE ")
                .append(name)
                .append(' ')
                .append(type)
                .append('\n');
    }

    private static void sample(StringBuilder text, String name, Number value) {
        text.append(name).append(' ').append(value).append('\n');
    }
}
