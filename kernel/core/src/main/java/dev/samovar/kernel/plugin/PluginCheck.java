package dev.samovar.kernel.plugin;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.run.Failures;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Tries a dropped-in plugin before it goes into service, so that a broken one never replaces a good one. */
final class PluginCheck {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private PluginCheck() {}

    /** Throws the reason in plain words. {@code start} gives the plugin's loader, and may run its code. */
    static void verify(Supplier<ClassLoader> start, List<PluginInfo.Provided> extensions, List<String> references) {
        java.util.concurrent.FutureTask<Boolean> check = new java.util.concurrent.FutureTask<>(() -> {
            ClassLoader loader = start.get();
            Thread.currentThread().setContextClassLoader(loader);
            for (String reference : references) {
                link(reference, loader);
            }
            for (PluginInfo.Provided provided : extensions) {
                initialise(provided, loader);
            }
            return true;
        });
        Thread thread = new Thread(check, "samovar plugin check");
        thread.setDaemon(true);
        thread.start();
        try {
            check.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw explain(requireNonNull(e.getCause()));
        } catch (TimeoutException | InterruptedException e) {
            check.cancel(true);
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE, "It did not start within " + TIME_LIMIT.toSeconds() + " seconds", e);
        }
    }

    private static void link(String reference, ClassLoader loader) {
        String[] parts = reference.split(" ", -1);
        try {
            Class<?> owner = Class.forName(parts[0], false, loader);
            if (parts.length > 1 && !hasMethod(owner, parts[1], parts[2])) {
                throw otherApi(parts[0] + "." + parts[1]);
            }
        } catch (ClassNotFoundException e) {
            throw parts[0].startsWith("dev.samovar.api.")
                    ? otherApi(parts[0])
                    : Failures.explain(new NoClassDefFoundError(parts[0]));
        }
    }

    private static boolean hasMethod(Class<?> owner, String name, String descriptor) {
        if (name.equals("<init>")) {
            return Stream.of(owner.getConstructors())
                    .anyMatch(constructor -> MethodType.methodType(void.class, constructor.getParameterTypes())
                            .toMethodDescriptorString()
                            .equals(descriptor));
        }
        return Stream.concat(Stream.of(owner.getMethods()), Stream.of(Object.class.getMethods()))
                .anyMatch(method -> method.getName().equals(name)
                        && MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                                .toMethodDescriptorString()
                                .equals(descriptor));
    }

    private static void initialise(PluginInfo.Provided provided, ClassLoader loader) throws ClassNotFoundException {
        Class<?> type = Class.forName(provided.className(), true, loader);
        if (provided.point().equals(Step.POINT) && !StepDefinition.class.isAssignableFrom(type)) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE,
                    type.getName() + " has @Step, and implements neither BatchStep nor TaskStep");
        }
        if (provided.point().equals(JobEntry.POINT) && !EntryDefinition.class.isAssignableFrom(type)) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE,
                    type.getName() + " has @JobEntry, and does not implement EntryDefinition");
        }
        for (java.lang.reflect.Method method : type.getMethods()) {
            if (java.lang.reflect.Modifier.isAbstract(method.getModifiers())) {
                throw new SamovarException(
                        ErrorCode.PLUGIN_FAILURE,
                        type.getName() + " does not implement " + method.getName()
                                + ". It may have been built for another version of Samovar's API");
            }
        }
        SettingsType.of(type);
    }

    private static SamovarException otherApi(String missing) {
        return new SamovarException(
                ErrorCode.PLUGIN_FAILURE,
                "It was built for another version of Samovar's API: it uses " + missing
                        + ". Build it again against this one");
    }

    private static SamovarException explain(Throwable thrown) {
        if (thrown instanceof ExceptionInInitializerError) {
            return new SamovarException(
                    ErrorCode.PLUGIN_FAILURE, "It threw " + thrown.getCause() + " while starting", thrown);
        }
        return Failures.explain(thrown);
    }
}
