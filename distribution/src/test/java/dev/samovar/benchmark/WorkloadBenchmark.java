package dev.samovar.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Times whole processes on the workloads in {@code distribution/benchmark}, and checks each output against Kettle's. It
 * needs GNU time. See docs/performance.md.
 */
public final class WorkloadBenchmark {
    private static final Path WORKLOADS = Path.of("distribution/benchmark").toAbsolutePath();
    private static final Path SAMOVAR = Path.of("distribution/target/samovar").toAbsolutePath();
    private static final Path DATA =
            Path.of(System.getProperty("data", "distribution/target/benchmark")).toAbsolutePath();

    /** The start of the SHA-256 of what Kettle 9.4 writes for 2,000,000 rows and seed 42. */
    private static final Map<String, String> HASHES = new TreeMap<>(Map.of(
            "startup.ktr",
            "60a0ebb67f03",
            "csv-etl.ktr",
            "5c954776e98d",
            "sort-group.ktr",
            "86741f594059",
            "lookup-aggregate.ktr",
            "01b39d03973f",
            "merge-join.ktr",
            "92a241556851",
            "strings.ktr",
            "0351ff964ef3",
            "javascript.ktr",
            "5ceef35631cb",
            "java-class.ktr",
            "5ceef35631cb",
            "db-load.kjb",
            "a1ed55c05cf3",
            "row-loop.kjb",
            "7b80d2deac8e"));

    private record Cost(double wall, double cpu, double megabytes) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.2f | %.2f | %.0f", wall, cpu, megabytes);
        }
    }

    private WorkloadBenchmark() {}

    /** The arguments are the workloads to run; none means all. */
    public static void main(String[] arguments) throws Exception {
        if (!Files.exists(DATA.resolve("orders.csv"))) {
            Generate.main(new String[] {DATA.toString(), "2000000", "42"});
        }
        String kettle = System.getProperty("kettle");
        System.out.println("| Workload | Wall s | CPU s | Peak MB |"
                + (kettle == null ? "" : " Kettle wall s | CPU s | Peak MB | Times faster |"));
        for (String workload : arguments.length == 0 ? HASHES.keySet() : List.of(arguments)) {
            Cost ours = median(SAMOVAR.resolve("bin"), workload, Integer.getInteger("runs", 5));
            String line = "| " + workload + " | " + ours + " |";
            if (kettle != null) {
                Cost theirs = median(Path.of(kettle), workload, Integer.getInteger("kettle.runs", 1));
                line += String.format(Locale.ROOT, " %s | %.1f |", theirs, theirs.wall() / ours.wall());
            }
            System.out.println(line);
        }
    }

    private static Cost median(Path scripts, String workload, int runs) throws Exception {
        List<Cost> costs = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            costs.add(measure(scripts.resolve(workload.endsWith(".kjb") ? "kitchen.sh" : "pan.sh"), workload));
        }
        costs.sort(Comparator.comparingDouble(Cost::wall));
        return costs.get(runs / 2);
    }

    private static Cost measure(Path script, String workload) throws Exception {
        Path folder = Files.createDirectories(DATA.resolve("out"));
        Path output = folder.resolve(workload.substring(0, workload.lastIndexOf('.')) + ".csv");
        Path times = folder.resolve("times");
        Path log = folder.resolve("log");
        Files.deleteIfExists(output);
        ProcessBuilder process = new ProcessBuilder(
                        "/usr/bin/time",
                        "-o",
                        times.toString(),
                        "-f",
                        "%e %U %S %M",
                        script.toString(),
                        "-file=" + WORKLOADS.resolve(workload),
                        "-param:DATA_DIR=" + DATA,
                        "-param:OUT_DIR=" + folder)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        process.environment().putAll(Map.of("TZ", "UTC", "LC_ALL", "C.UTF-8"));
        if (process.start().waitFor() != 0) {
            throw new IllegalStateException(script + " failed on " + workload + ". See " + log);
        }
        if (!HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(output)))
                .startsWith(HASHES.get(workload))) {
            throw new IllegalStateException(script + " wrote the wrong bytes to " + output);
        }
        Files.delete(output);
        double[] figures = Stream.of(Files.readString(times).strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Cost(figures[0], figures[1] + figures[2], figures[3] / 1024);
    }
}
