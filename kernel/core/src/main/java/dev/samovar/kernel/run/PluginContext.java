package dev.samovar.kernel.run;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.FileScheme;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.step.Step;
import dev.samovar.api.variable.VariableScope;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.log.KettleLog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The services that one step copy, or one execution of a job entry, is lent. */
public class PluginContext implements RunContext {
    private final FileRun run;
    private final String name;
    private final Variables variables;
    private final KettleLog log;
    private final StopSignal stop;
    private final Resources stepResources;
    private final Resources owned = new Resources();
    private volatile @Nullable Conversions conversions;

    /** {@code stepResources} holds the objects of {@link Lifetime#STEP}. */
    public PluginContext(FileRun run, String name, String logSubject, Variables variables, Resources stepResources) {
        this(run, name, logSubject, variables, stepResources, run.stopSignal().child());
    }

    PluginContext(
            FileRun run,
            String name,
            String logSubject,
            Variables variables,
            Resources stepResources,
            StopSignal stop) {
        this.run = run;
        this.name = name;
        this.variables = variables;
        this.log = run.log().withSubject(logSubject);
        this.stop = stop;
        this.stepResources = stepResources;
    }

    /** Calls into a plugin with its own class loader as the thread's, where libraries look for their parts. */
    public static <T> T callInto(Class<?> plugin, Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(plugin.getClassLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    public static void runIn(Class<?> plugin, Runnable work) {
        callInto(plugin, () -> {
            work.run();
            return true;
        });
    }

    public final FileRun fileRun() {
        return run;
    }

    public final StopSignal stopSignal() {
        return stop;
    }

    /** What the plugin has handed over with {@link #own}. */
    public final Resources owned() {
        return owned;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Execution execution() {
        return run;
    }

    @Override
    public final Variables variables() {
        return variables;
    }

    @Override
    public final Conversions conversions() {
        Conversions known = conversions;
        if (known == null) {
            known = run.session().isOffline() ? Conversions.offline(variables) : Conversions.of(variables);
            conversions = known;
        }
        return known;
    }

    @Override
    public final KettleLog log() {
        return log;
    }

    @Override
    public final FileAccess files() {
        return new FileAccess(run.session().workingFolder(), new FileAccess.Host() {
            @Override
            public Path resolve(String scheme, String url) {
                if (run.session().isOffline()
                        && run.session()
                                .catalog()
                                .find(FileScheme.POINT, scheme)
                                .isPresent()) {
                    throw new SamovarException(
                            ErrorCode.OFFLINE, "A file whose name starts with '" + scheme + ":' is not looked at");
                }
                return extension(FileScheme.POINT, scheme, FileScheme.class)
                        .map(found -> callInto(found.getClass(), () -> found.resolve(url, PluginContext.this)))
                        .orElseGet(() -> FileAccess.Host.super.resolve(scheme, url));
            }

            @Override
            public boolean writesDirectly() {
                return variables.isOn("SAMOVAR_DIRECT_OUTPUT");
            }

            @Override
            public Runnable track(Path temporary) {
                return run.session().process().temporaryFiles().apply(temporary);
            }
        });
    }

    @Override
    public final Element connection(String connectionName) {
        String wanted = variables.expandDefined(connectionName);
        if (wanted.isEmpty()) {
            throw new SamovarException(ErrorCode.MISSING_CONNECTION, "No database connection is chosen");
        }
        Path sharedFile = sharedObjectsFile();
        List<Element> known = new ArrayList<>();
        if (Files.exists(sharedFile)) {
            known.addAll(run.session().process().documents().xml(sharedFile).findAll("connection"));
        }
        known.addAll(run.file().root().findAll("connection"));
        for (Element connection : known) {
            if (variables.expand(connection.text("name")).equalsIgnoreCase(wanted)) {
                return connection;
            }
        }
        // A file repository keeps each connection in a file of its own.
        return run.session()
                .repository()
                .map(root -> root.resolve(wanted + ".kdb"))
                .filter(Files::exists)
                .map(run.session().process().documents()::xml)
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_CONNECTION,
                        "The connection '" + wanted + "' is defined neither in this file nor in " + sharedFile));
    }

    private Path sharedObjectsFile() {
        String named = run.file().info().text("shared_objects_file");
        String chosen = variables.expand(named.isBlank() ? variables.get("KETTLE_SHARED_OBJECTS", "") : named);
        Path standard = KettleHome.folder().resolve("shared.xml");
        try {
            return chosen.isBlank() ? standard : files().resolve(chosen);
        } catch (SamovarException e) {
            // A path from another machine: Kettle goes on with the connections in the file, as for any missing one.
            return Path.of(chosen);
        }
    }

    @Override
    public final KettleFile load(FileReference reference) {
        Path path = CalledFiles.locate(reference, run.file(), run.session().repository(), files());
        KettleFile file = run.session().process().documents().kettleFile(path);
        if (file.isJob() != reference.isJob()) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE, path + " is not a " + (reference.isJob() ? "job" : "transformation"));
        }
        return file;
    }

    @Override
    public final <T> Optional<T> extension(String point, String id, Class<T> type) {
        return run.session().catalog().extension(point, id, type);
    }

    @Override
    public final Optional<SettingsType> stepSettings(String stepType) {
        return run.session().catalog().find(Step.POINT, stepType).map(SettingsType::of);
    }

    @Override
    public final ClassLoader userClasses(String folder) {
        return run.session().catalog().userClasses(folder);
    }

    @Override
    public final <T> T shared(Lifetime lifetime, Object key, Class<T> type, Supplier<T> factory) {
        Resources resources = switch (lifetime) {
            case STEP -> stepResources;
            case EXECUTION -> run.resources();
            case TOP_LEVEL_RUN -> run.session().resources();
            case CATALOG -> run.session().catalog().resources();
        };
        return resources.shared(key, type, factory);
    }

    @Override
    public final <T> T cached(Object key, Class<T> type, Supplier<T> factory) {
        return run.session().catalog().cache().get(key, type, factory);
    }

    @Override
    public final void setVariable(String variable, @Nullable String value, VariableScope scope) {
        run.setVariable(variable, value, scope);
        variables.set(variable, value);
    }

    @Override
    public final Variables topLevelVariables() {
        return run.session().variables();
    }

    @Override
    public final <T extends AutoCloseable> T own(T resource) {
        return owned.own(resource);
    }

    @Override
    public Result run(Call call) {
        throwIfStopped();
        Variables inherited = call.inheritance().orElse(variables);
        FileRun child = run.child(call, inherited, stop);
        Result result = run.session().execute(child).result();
        if (call.handsVariablesBack()) {
            inherited.setAll(child.variables().asMap());
        }
        throwIfStopped();
        if (child.isUnsupported()) {
            throw new SamovarException(
                    ErrorCode.UNSUPPORTED_SETTING,
                    "Samovar cannot run " + call.file().path() + ", for the reason above");
        }
        return result;
    }

    @Override
    public final boolean isStopped() {
        return stop.isStopped();
    }

    @Override
    public final void onStop(Runnable action) {
        stop.onStop(() -> run.session().threads().execute(() -> {
            try {
                action.run();
            } catch (RuntimeException e) {
                log.debug("Cancelling failed: " + e);
            }
        }));
    }

    @Override
    public final void sleep(Duration duration) {
        stop.sleep(duration);
    }
}
