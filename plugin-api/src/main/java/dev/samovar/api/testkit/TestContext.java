package dev.samovar.api.testkit;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Extension;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.FileScheme;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.Log;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.step.Step;
import dev.samovar.api.variable.VariableScope;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The services that steps and job entries share, without an engine. Every lifetime ends with the test's one run. */
class TestContext implements RunContext, Execution {
    final Resources owned = new Resources();
    final Resources shared = new Resources();
    final List<String> logLines = new CopyOnWriteArrayList<>();
    private final Fixture<?> fixture;
    private final Variables variables;
    private final ClassLoader pluginLoader;
    private final Instant startTime = Instant.now();

    TestContext(Fixture<?> fixture, Class<?> plugin) {
        this.fixture = fixture;
        this.variables = fixture.variables.copy();
        this.pluginLoader = plugin.getClassLoader();
    }

    /** Does the work, then commits and closes as the engine does. */
    <T> T complete(Supplier<T> work) {
        try (shared;
                owned) {
            T result = work.get();
            owned.commit();
            owned.close();
            shared.commit();
            return result;
        }
    }

    @Override
    public String name() {
        return "Under test";
    }

    @Override
    public Execution execution() {
        return this;
    }

    @Override
    public Variables variables() {
        return variables;
    }

    @Override
    public Variables topLevelVariables() {
        return variables;
    }

    @Override
    public Conversions conversions() {
        return Conversions.of(variables);
    }

    @Override
    public Log log() {
        return new Log() {
            @Override
            public LogLevel level() {
                return LogLevel.DETAILED;
            }

            @Override
            public void log(LogLevel level, String message) {
                if (shows(level)) {
                    logLines.add(message);
                }
            }

            @Override
            public Log withSubject(String subject) {
                return this;
            }
        };
    }

    @Override
    public FileAccess files() {
        return new FileAccess(fixture.folder, new FileAccess.Host() {
            @Override
            public Path resolve(String scheme, String url) {
                return extension(FileScheme.POINT, scheme, FileScheme.class)
                        .map(found -> found.resolve(url, TestContext.this))
                        .orElseGet(() -> FileAccess.Host.super.resolve(scheme, url));
            }
        });
    }

    @Override
    public Element connection(String name) {
        Element connection = fixture.connections.get(name);
        if (connection == null) {
            throw new SamovarException(ErrorCode.MISSING_CONNECTION, "There is no connection '" + name + "'");
        }
        return connection;
    }

    @Override
    public KettleFile load(FileReference reference) {
        Path path = files().resolve(reference.fileName());
        return new KettleFile(path, XmlReader.read(path));
    }

    @Override
    public <T> Optional<T> extension(String point, String id, Class<T> type) {
        for (Class<?> candidate : fixture.extensions) {
            Extension extension = candidate.getAnnotation(Extension.class);
            if (extension != null
                    && extension.point().equals(point)
                    && List.of(extension.ids()).contains(id)) {
                return Optional.of(shared.shared(
                        candidate, type, () -> type.cast(Settings.bind(candidate, Element.of("none", ""), variables))));
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<SettingsType> stepSettings(String stepType) {
        return fixture.extensions.stream()
                .filter(type -> type.isAnnotationPresent(Step.class)
                        && List.of(type.getAnnotation(Step.class).id()).contains(stepType))
                .findFirst()
                .map(SettingsType::of);
    }

    @Override
    public ClassLoader userClasses(String folder) {
        return pluginLoader;
    }

    @Override
    public <T> T shared(Lifetime lifetime, Object key, Class<T> type, Supplier<T> factory) {
        return shared.shared(List.of(lifetime, key), type, factory);
    }

    @Override
    public <T> T cached(Object key, Class<T> type, Supplier<T> factory) {
        return shared.shared(key, type, factory);
    }

    @Override
    public void setVariable(String name, @Nullable String value, VariableScope scope) {
        variables.set(name, value);
    }

    @Override
    public <T extends AutoCloseable> T own(T resource) {
        return owned.own(resource);
    }

    @Override
    public Result run(Call call) {
        return fixture.calls.apply(call);
    }

    @Override
    public boolean isStopped() {
        return false;
    }

    @Override
    public void onStop(Runnable action) {
        // A test's run is never stopped.
    }

    @Override
    public void sleep(Duration duration) {
        try {
            TimeUnit.NANOSECONDS.sleep(duration.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunStopped();
        }
    }

    @Override
    public String id() {
        return "test";
    }

    @Override
    public KettleFile file() {
        return new KettleFile(fixture.folder.resolve("test.ktr").toAbsolutePath(), Element.of("transformation", ""));
    }

    @Override
    public Map<String, String> passedParameters() {
        return Map.of();
    }

    @Override
    public List<String> arguments() {
        return fixture.arguments;
    }

    @Override
    public Result previousResult() {
        return fixture.previous;
    }

    @Override
    public Instant startTime() {
        return startTime;
    }

    @Override
    public Optional<Execution> caller() {
        return Optional.empty();
    }

    @Override
    public <T> T shared(Object key, Class<T> type, Supplier<T> factory) {
        return shared(Lifetime.EXECUTION, key, type, factory);
    }
}
