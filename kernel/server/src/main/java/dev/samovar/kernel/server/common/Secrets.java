package dev.samovar.kernel.server.common;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The passwords that one run knows of, so that they can be kept out of what it shows. Thread-safe. */
public final class Secrets {
    public static final String MASK = "********";

    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)passw(or)?d|passphrase|secret|credential|(api|access|private)[._-]?key"
                    + "|(pwd|token|senha)(?![a-z])|(?<![a-z])(pw|pass$)|dbpass");
    private static final List<String> HINTS = List.of("pass", "pw", "secret", "credential", "key", "token", "senha");
    private static final Pattern SECRET_IN_TEXT = Pattern.compile(
            "(?i)((?:password|passwd|pwd|secret|token)=)[^\\s;&]+|(Encrypted )[0-9a-f]{16,}|(://[^/\\s:@]{1,200}:)[^/\\s]{1,200}(?=@)");
    /** Masking anything shorter would garble the log, and so give the password away all the same. */
    private static final int SHORTEST = 3;
    /** A shorter password may be part of an ordinary word, and is masked only where it stands alone. */
    private static final int UNMISTAKABLE = 10;
    /** A loop may fetch a new token each time round. The oldest are forgotten first. */
    private static final int MOST = 500;

    private final Set<String> known = new LinkedHashSet<>();
    private volatile List<String> longestFirst = List.of();

    public static boolean isSecretName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        // The pattern is slow, and each run asks about every variable and every tag of its file.
        for (String hint : HINTS) {
            if (lower.contains(hint)) {
                return SECRET_NAME.matcher(name).find() && !name.equals("PWD") && !name.equals("OLDPWD");
            }
        }
        return false;
    }

    /** A parameter's or variable's value, as it may be shown. */
    public static String shown(String name, String value) {
        return !value.isEmpty() && isSecretName(name) ? MASK : maskPatterns(value);
    }

    public static Map<String, String> shown(Map<String, String> values) {
        Map<String, String> shown = new LinkedHashMap<>();
        values.forEach((name, value) -> shown.put(name, shown(name, value)));
        return shown;
    }

    /** A parameter that one of the file's password settings refers to is a password, whatever it is called. */
    public static Map<String, String> shown(Map<String, String> parameters, KettleFile file) {
        Map<String, String> shown = shown(parameters);
        if (!parameters.isEmpty()) {
            for (String setting : settingsIn(file.root())) {
                Variables.firstReference(setting).ifPresent(name -> shown.replace(name, MASK));
            }
        }
        return shown;
    }

    private static String maskPatterns(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        boolean possible = text.contains("@")
                || text.contains("Encrypted ")
                || (text.contains("=") && HINTS.stream().anyMatch(lower::contains));
        return possible ? SECRET_IN_TEXT.matcher(text).replaceAll("$1$2$3" + MASK) : text;
    }

    /** Notes the values of the variables whose names or obfuscation give them away. */
    public void learn(Variables variables) {
        variables.asMap().forEach((name, value) -> {
            if (value.startsWith("Encrypted ") || isSecretName(name)) {
                learnSetting(value, variables);
            }
        });
    }

    /** The texts of a file's password settings, for {@link #learnSetting}. A box such as "use a key" is none. */
    public static List<String> settingsIn(Element element) {
        List<String> settings = new ArrayList<>();
        for (Element child : element.children()) {
            if (!child.children().isEmpty()) {
                settings.addAll(settingsIn(child));
            } else if (child.text().length() > 1
                    && isSecretName(child.name())
                    && !child.text().matches("true|false")) {
                settings.add(child.text());
            }
        }
        return settings;
    }

    public void learnSetting(String setting, Variables variables) {
        try {
            String password = Passwords.reveal(setting, variables);
            if (Variables.firstReference(password).isEmpty()) {
                add(password);
            }
        } catch (SamovarException e) {
            add(setting); // Whatever uses it will report the failure.
        }
    }

    public synchronized void add(String password) {
        for (String line : password.lines().toList()) {
            if (line.length() >= SHORTEST && known.add(line)) {
                if (known.size() > MOST) {
                    known.remove(known.iterator().next());
                }
                longestFirst = known.stream()
                        .sorted(Comparator.comparingInt(String::length).reversed())
                        .toList();
            }
        }
    }

    public String mask(String text) {
        String masked = text;
        for (String password : longestFirst) {
            if (masked.contains(password)) {
                masked = password.length() >= UNMISTAKABLE
                        ? masked.replace(password, MASK)
                        : masked.replaceAll("(?<![\\p{L}\\d])" + Pattern.quote(password) + "(?![\\p{L}\\d])", MASK);
            }
        }
        return maskPatterns(masked);
    }
}
