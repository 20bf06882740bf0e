package dev.samovar.kernel;

import dev.samovar.api.data.Batch;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.FileScheme;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.Step;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.model.Documents;
import dev.samovar.kernel.run.Engine;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.ProcessServices;
import dev.samovar.kernel.run.RunListener;
import dev.samovar.kernel.run.Session;
import dev.samovar.kernel.run.StepStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs files on {@link TestSteps}, without Felix. */
final class Harness extends Catalog implements RunListener {
    final List<String> log = new CopyOnWriteArrayList<>();
    final Map<String, List<List<Object>>> rows = new ConcurrentHashMap<>();
    private final Path folder;
    private volatile Session session;
    long memory = 1 << 26;
    Runnable onRows = () -> {};

    Harness(Path folder) {
        this.folder = folder;
    }

    static String step(String name, String type, String settings) {
        return "<step><name>" + name + "</name><type>" + type + "</type>" + settings + "</step>\n";
    }

    /** Each hop is "from>to". */
    static String hops(String... hops) {
        return Stream.of(hops)
                .map(hop -> "<hop><from>" + hop.replace(">", "</from><to>") + "</to><enabled>Y</enabled></hop>")
                .collect(Collectors.joining("", "<order>", "</order>\n"));
    }

    String save(String name, String xml) {
        try {
            return Files.writeString(folder.resolve(name), xml).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Outcome transformation(String... parts) {
        return run(new Launch(save("test.ktr", "<transformation>" + String.join("", parts) + "</transformation>")));
    }

    Outcome run(Launch launch) {
        return run(logged(launch), Engines::run);
    }

    Launch logged(Launch launch) {
        return launch.logTo((level, line) -> log.add(line));
    }

    Session open(Launch launch, Engine engine) {
        return new Session(
                new ProcessServices(new Documents(), new MemoryBudget(memory), path -> () -> {}),
                this,
                engine,
                launch.workingFolder(folder));
    }

    Outcome run(Launch launch, Engine engine) {
        try (Session opened = open(launch.listener(this), engine)) {
            session = opened;
            return opened.run();
        }
    }

    void stop() {
        session.stopSignal().stop();
    }

    /** The first value of each row that a step, or "step.copy", has passed on. */
    List<Object> values(String step) {
        return rows.getOrDefault(step.contains(".") ? step : step + ".0", List.of()).stream()
                .map(row -> row.get(0))
                .toList();
    }

    List<String> errors() {
        return log.stream().filter(line -> line.contains("ERROR")).toList();
    }

    @Override
    public void rowsPassed(StepStatus step, Batch batch) {
        batch.rows()
                .forEach(row -> rows.computeIfAbsent(step.name() + "." + step.copy(), unused -> new ArrayList<>())
                        .add(Arrays.asList(row.values())));
        onRows.run();
    }

    @Override
    public Optional<Class<?>> find(String point, String id) {
        if (point.equals(FileScheme.POINT)) {
            return id.equals("remote") ? Optional.of(ReviewedSteps.Remote.class) : Optional.empty();
        }
        return Stream.of(TestSteps.class, ReviewedSteps.class)
                .flatMap(steps -> Stream.<Class<?>>of(steps.getDeclaredClasses()))
                .filter(type -> point.equals(Step.POINT)
                        ? type.isAnnotationPresent(Step.class)
                                && type.getAnnotation(Step.class).id()[0].equals(id)
                        : type.isAnnotationPresent(JobEntry.class)
                                && type.getAnnotation(JobEntry.class).id()[0].equals(id))
                .findFirst();
    }

    @Override
    public ClassLoader userClasses(String name) {
        return getClass().getClassLoader();
    }

    @Override
    public List<PluginInfo> plugins() {
        return List.of();
    }
}
