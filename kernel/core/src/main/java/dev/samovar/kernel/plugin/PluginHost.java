package dev.samovar.kernel.plugin;

import dev.samovar.api.run.Log;
import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.run.Failures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the catalog in step with the watched folders, and lends it to runs. A new version is installed beside the old,
 * and the old one goes when its last run has ended. Thread-safe.
 */
public final class PluginHost implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(250);

    private final Installation installation;
    private final SystemLayer system;
    private final Log log;
    /** Held while a catalog is built or unloaded. Runs start and end without it. */
    private final Object changing = new Object();
    /** How many holders each live catalog has; being the current one counts as one. Guards itself and {@link #current}. */
    private final Map<BundleCatalog, Integer> holders = new HashMap<>();

    private BundleCatalog current;
    private List<Source> loaded;
    private long generation;
    private @Nullable ScheduledExecutorService watcher;
    private List<Source> lastSeen = List.of();

    /** A run's hold on one catalog. */
    public final class Lease implements AutoCloseable {
        private final BundleCatalog catalog;
        private final AtomicBoolean released = new AtomicBoolean();

        private Lease(BundleCatalog catalog) {
            this.catalog = catalog;
        }

        public Catalog catalog() {
            return catalog;
        }

        /** Whether plugins or jars have changed since the lease began. */
        public boolean isOutdated() {
            synchronized (holders) {
                return !catalog.equals(current);
            }
        }

        @Override
        public void close() {
            if (released.compareAndSet(false, true)) {
                release(catalog);
            }
        }
    }

    public PluginHost(Installation installation, ProcessFolder folder, Log log) {
        this.installation = installation;
        this.log = log;
        this.system = new SystemLayer(installation, folder.path());
        loaded = Source.scan(installation.watched());
        current = CatalogBuilder.build(system, ++generation, loaded, Optional.empty());
        holders.put(current, 1);
        report(current, Set.of());
        dropUnusedCopies();
    }

    public Lease lease() {
        synchronized (holders) {
            holders.merge(current, 1, Integer::sum);
            return new Lease(current);
        }
    }

    /** Takes up any change in the watched folders now. */
    public void refresh() {
        synchronized (changing) {
            load(Source.scan(installation.watched()));
        }
    }

    /** From now on, takes up changes by itself. Folders are polled, because network and container mounts send no events. */
    public void watch() {
        synchronized (changing) {
            if (watcher == null) {
                watcher = Executors.newSingleThreadScheduledExecutor(work -> {
                    Thread thread = new Thread(work, "samovar plugin watcher");
                    thread.setDaemon(true);
                    return thread;
                });
                Future<?> unused = watcher.scheduleWithFixedDelay(
                        this::poll, POLL.toMillis(), POLL.toMillis(), TimeUnit.MILLISECONDS);
            }
        }
    }

    private void poll() {
        synchronized (changing) {
            try {
                List<Source> sources = Source.scan(installation.watched());
                load(settled(sources));
                lastSeen = sources;
            } catch (RuntimeException | LinkageError e) {
                log.error(
                        "The plugins stay as they were. " + Failures.explain(e).getMessage());
            }
        }
    }

    /** A change counts once two looks in a row agree on it. Each source settles alone, so a long copy holds up no other. */
    private List<Source> settled(List<Source> sources) {
        Set<Source> seenBefore = new HashSet<>(lastSeen);
        Map<Path, Source> old = new HashMap<>();
        loaded.forEach(source -> old.put(source.path(), source));
        List<Source> settled = new ArrayList<>();
        for (Source source : sources) {
            Source previous = old.remove(source.path());
            if (seenBefore.contains(source)) {
                settled.add(source);
            } else if (previous != null) {
                settled.add(previous);
            }
        }
        // A file that has only just gone may be about to come back, as when it is deleted and then copied.
        return lastSeen.stream().anyMatch(source -> old.containsKey(source.path())) ? loaded : settled;
    }

    private void load(List<Source> sources) {
        if (sources.equals(loaded)) {
            return;
        }
        BundleCatalog old;
        synchronized (holders) {
            old = current;
        }
        BundleCatalog fresh = CatalogBuilder.build(system, ++generation, sources, Optional.of(old));
        synchronized (holders) {
            holders.put(fresh, 1);
            current = fresh;
        }
        logChanges(sources, fresh);
        loaded = sources;
        lastSeen = sources;
        report(fresh, messages(old).keySet());
        release(old);
        dropUnusedCopies();
    }

    private void logChanges(List<Source> sources, BundleCatalog fresh) {
        for (Source source : sources) {
            if (!loaded.contains(source)
                    && fresh.inService(source.path())
                            .filter(plugin -> plugin.info().state() == PluginInfo.State.ACTIVE)
                            .isPresent()) {
                log.basic("Loaded " + source.path());
            }
        }
        for (Source source : loaded) {
            if (sources.stream().noneMatch(other -> other.path().equals(source.path()))) {
                log.basic("Removed " + source.path());
            }
        }
    }

    private void report(BundleCatalog catalog, Set<String> alreadyReported) {
        messages(catalog).forEach((message, level) -> {
            if (!alreadyReported.contains(message)) {
                log.log(level, message);
            }
        });
    }

    private static Map<String, LogLevel> messages(BundleCatalog catalog) {
        Map<String, LogLevel> messages = new LinkedHashMap<>();
        for (PluginInfo plugin : catalog.plugins()) {
            String outcome = switch (plugin.state()) {
                case ACTIVE -> ": ";
                case LAST_GOOD -> " did not load, and its last good version stays in service. ";
                case FAILED -> " did not load. ";
            };
            plugin.problems().forEach(problem -> messages.put(plugin.source() + outcome + problem, LogLevel.ERROR));
        }
        catalog.notices().forEach(notice -> messages.put(notice, LogLevel.BASIC));
        return messages;
    }

    private void release(BundleCatalog catalog) {
        synchronized (holders) {
            if (holders.merge(catalog, -1, Integer::sum) > 0) {
                return;
            }
            holders.remove(catalog);
        }
        catalog.unload(log);
    }

    private void dropUnusedCopies() {
        List<BundleCatalog> live;
        synchronized (holders) {
            live = List.copyOf(holders.keySet());
        }
        synchronized (system.store) {
            List<Jar> used = new ArrayList<>(system.shippedJars());
            live.forEach(catalog -> used.addAll(catalog.jars()));
            system.store.retainOnly(used);
        }
    }

    /** Closes what plugins have pooled. For a process that is about to exit, that is all there is to do. */
    public void closePools() {
        try (Lease lease = lease()) {
            lease.catalog().resources().close();
        }
    }

    /** Unloads every plugin. No run may be under way. */
    @Override
    public void close() {
        synchronized (changing) {
            if (watcher != null) {
                watcher.shutdownNow();
            }
            try (Lease last = lease()) {
                release(last.catalog);
            }
            system.felix.close();
        }
    }
}
