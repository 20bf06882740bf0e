package dev.samovar.benchmark;

import dev.samovar.distribution.Product;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times the CSV, Excel, JSON and XML steps as whole processes in a 256 MB heap. Run with {@code
 * -Dsamovar.install=FOLDER}, and the number of rows as the argument. With {@code -Dkettle.pan=PATH}, Kettle is timed on
 * the same files, in the heap that it takes by default.
 */
public final class FileFormatsBenchmark {
    private static final int SHEET_ROWS = 1_000_000;
    private static final List<List<String>> FIELDS = List.of(
            List.of("id", "Integer", "#"),
            List.of("day", "Date", "yyyy-MM-dd"),
            List.of("price", "Number", "0.00"),
            List.of("sku", "String", ""),
            List.of("note", "String", ""));

    private FileFormatsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        long rows = arguments.length > 0 ? Long.parseLong(arguments[0]) : SHEET_ROWS;
        Path folder = Files.createTempDirectory(Path.of("target"), "formats").toAbsolutePath();
        writeCsv(folder.resolve("rows.csv"), rows);
        String pan = System.getProperty("kettle.pan", "");
        for (Map.Entry<String, List<String>> workload : workloads(rows).entrySet()) {
            String file = save(folder.resolve(workload.getKey() + ".ktr"), workload.getValue());
            // Kettle goes first, so that the readers are timed on what Samovar has written.
            double kettle = pan.isEmpty() ? Double.NaN : time(folder, "-Xmx4g", pan, "-file=" + file);
            double samovar = time(
                    folder, "-Xmx256m", Product.INSTALL.resolve("bin/samovar").toString(), "run", file);
            System.out.printf("%-12s Samovar %6.1f s   Kettle %6.1f s%n", workload.getKey(), samovar, kettle);
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.getFileName().toString().startsWith("rows."))
                    .toList()) {
                System.out.printf("%-12s %d MB%n", file.getFileName(), Files.size(file) >> 20);
                Files.delete(file);
            }
        }
    }

    private static Map<String, List<String>> workloads(long rows) {
        String csv = step(
                "CsvInput",
                "<filename>rows.csv</filename><separator>,</separator><enclosure>\"</enclosure><buffer_size>50000</buffer_size><newline_possible>N</newline_possible><encoding>UTF-8</encoding>"
                        + fields(""));
        String sink = step("Dummy", "");
        Map<String, List<String>> all = new LinkedHashMap<>();
        all.put("read-csv", List.of(csv, sink));
        if (rows <= SHEET_ROWS) {
            all.put(
                    "write-xlsx",
                    List.of(
                            csv,
                            step(
                                    "TypeExitExcelWriterStep",
                                    "<file><name>rows</name><extention>xlsx</extention><sheetname>S</sheetname><stream_data>Y</stream_data><if_file_exists>new</if_file_exists></file>"
                                            + fields(""))));
            all.put(
                    "read-xlsx",
                    List.of(
                            step(
                                    "ExcelInput",
                                    "<spreadsheet_type>SAX_POI</spreadsheet_type><file><name>rows.xlsx</name></file><sheets><sheet><name>S</name></sheet></sheets>"
                                            + fields("")),
                            sink));
        }
        all.put(
                "write-json",
                List.of(
                        csv,
                        step(
                                "JsonOutput",
                                "<operation_type>writetofile</operation_type><nrRowsInBloc>0</nrRowsInBloc><encoding>UTF-8</encoding><file><name>rows</name><extention>json</extention></file>"
                                        + names())));
        all.put(
                "read-json",
                List.of(
                        step(
                                "JsonInput",
                                "<ignoreMissingPath>Y</ignoreMissingPath><file><name>rows.json</name></file>"
                                        + fields("<path>$.[*].NAME</path>")),
                        sink));
        all.put(
                "write-xml",
                List.of(
                        csv,
                        step(
                                "XMLOutput",
                                "<xml_main_element>all</xml_main_element><xml_repeat_element>row</xml_repeat_element><file><name>rows</name><extention>xml</extention></file>"
                                        + fields(""))));
        all.put(
                "read-xpath",
                List.of(
                        step(
                                "getXMLData",
                                "<loopxpath>/all/row</loopxpath><prunePath>/all/row</prunePath><file><name>rows.xml</name></file>"
                                        + fields("<xpath>NAME</xpath>")),
                        sink));
        all.put(
                "read-events",
                List.of(
                        step(
                                "XMLInputStream",
                                "<filename>rows.xml</filename><enableTrim>Y</enableTrim><includeXmlPathField>Y</includeXmlPathField><xmlPathField>xml_path</xmlPathField><includeXmlDataValueField>Y</includeXmlDataValueField><xmlDataValueField>xml_data_value</xmlDataValueField>"),
                        sink));
        return all;
    }

    private static String fields(String more) {
        return FIELDS.stream()
                .map(field -> "<field><name>%s</name><type>%s</type><format>%s</format>%s</field>"
                        .formatted(field.get(0), field.get(1), field.get(2), more.replace("NAME", field.get(0))))
                .collect(Collectors.joining("", "<fields>", "</fields>"));
    }

    private static String names() {
        return FIELDS.stream()
                .map(field -> "<field><name>%s</name><element>%<s</element></field>".formatted(field.get(0)))
                .collect(Collectors.joining("", "<fields>", "</fields>"));
    }

    private static String step(String type, String settings) {
        return "<type>" + type + "</type><copies>1</copies><GUI><draw>Y</draw></GUI>" + settings;
    }

    private static String save(Path file, List<String> steps) throws IOException {
        return Files.writeString(file, """
                <transformation><info><name>benchmark</name></info>
                <order><hop><from>Read</from><to>Write</to><enabled>Y</enabled></hop></order>
                <step><name>Read</name>%s</step><step><name>Write</name>%s</step></transformation>""".formatted(steps.get(0), steps.get(1)))
                .toString();
    }

    private static void writeCsv(Path file, long rows) throws IOException {
        Random random = new Random(1);
        List<String> notes =
                List.of("\"Fragile, keep upright\"", "Leave at the café next door", "", "Call before delivery & wait");
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long id = 0; id < rows; id++) {
                out.write(id + "," + LocalDate.ofEpochDay(18_000 + random.nextInt(2000)) + ","
                        + BigDecimal.valueOf(random.nextInt(100_000), 2) + ",SKU-" + random.nextInt(1_000_000) + ","
                        + notes.get(random.nextInt(notes.size())) + "\n");
            }
        }
    }

    /** Seconds, or NaN for a run that failed. */
    private static double time(Path folder, String heap, String... command) throws Exception {
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("log.txt").toFile()));
        process.environment().put("PENTAHO_DI_JAVA_OPTIONS", heap);
        long start = System.nanoTime();
        return process.start().waitFor() == 0 ? (System.nanoTime() - start) / 1e9 : Double.NaN;
    }
}
