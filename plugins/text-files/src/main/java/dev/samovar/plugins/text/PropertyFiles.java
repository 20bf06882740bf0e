package dev.samovar.plugins.text;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Properties and INI files, as maps in the order of the file. */
final class PropertyFiles {
    private PropertyFiles() {}

    /** Lets the JDK read and write the format, on a map that keeps its order. */
    private static final class Ordered extends Properties {
        private static final long serialVersionUID = 1;

        private final transient Map<String, String> entries;

        Ordered(Map<String, String> entries) {
            this.entries = entries;
        }

        @Override
        public synchronized @Nullable Object put(Object key, Object value) {
            return entries.put((String) key, (String) value);
        }

        @Override
        public Set<Map.Entry<Object, Object>> entrySet() {
            return new LinkedHashMap<Object, Object>(entries).entrySet();
        }
    }

    static Map<String, String> load(Reader in, String place) throws IOException {
        Map<String, String> entries = new LinkedHashMap<>();
        try {
            new Ordered(entries).load(in);
        } catch (IllegalArgumentException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    place + " has a backslash and a u without four hex digits. Double the backslash",
                    e);
        }
        return entries;
    }

    static void store(Map<String, String> entries, String comment, OutputStream out) throws IOException {
        new Ordered(entries).store(out, comment.isEmpty() ? null : comment);
    }

    /** Kettle gives the keys in the order of a hash table, and steps after it may have come to rely on that. */
    @SuppressWarnings("JdkObsolete")
    static Map<String, String> inKettleOrder(Map<String, String> entries) {
        Map<String, String> table = new java.util.Hashtable<>();
        entries.forEach(table::put);
        return table;
    }

    /** Keys above the first section are in the section "?". */
    static Map<String, Map<String, String>> loadIni(BufferedReader in) throws IOException {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        String section = "?";
        for (String raw = in.readLine(); raw != null; raw = in.readLine()) {
            String line = raw.strip();
            if (line.isEmpty() || line.startsWith(";") || line.startsWith("#")) {
                continue;
            }
            boolean heading = line.startsWith("[") && line.endsWith("]");
            section = heading ? line.substring(1, line.length() - 1).strip() : section;
            Map<String, String> entries = sections.computeIfAbsent(section, unused -> new LinkedHashMap<>());
            if (!heading) {
                String[] parts = line.split("[=:]", 2);
                entries.put(parts[0].strip(), parts.length > 1 ? parts[1].strip() : "");
            }
        }
        return sections;
    }
}
