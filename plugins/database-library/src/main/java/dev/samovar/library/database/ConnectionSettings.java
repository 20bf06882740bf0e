package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code <connection>} with its variables expanded and its JNDI name looked up. Immutable. */
public final class ConnectionSettings {
    private static final String OPTION_PREFIX = "EXTRA_OPTION_";
    private static final String EMPTY_OPTION = "><EMPTY><";

    private final String name;
    private final Map<String, String> attributes;
    private final Login login;
    private final Dialect dialect;

    /** All that decides where a connection leads, and as whom. */
    record Login(String url, String driverClass, String user, String password, Map<String, String> options) {
        @Override
        public String toString() {
            return "a login";
        }
    }

    private ConnectionSettings(Element xml, Environment environment) {
        Variables variables = environment.variables();
        name = xml.text("name");
        attributes = attributes(xml, variables);
        String type = xml.text("type").strip().toUpperCase(Locale.ROOT);
        Optional<Dialect> declared = declaredDialect(xml, environment);
        if (isJndi(xml)) {
            login = JndiFile.login(variables.expandDefined(xml.text("database")), environment);
        } else {
            String partition = partitionSuffix(environment);
            String user = partition.isEmpty() ? "" : attribute("CLUSTER_USERNAME" + partition);
            String password = user.isEmpty() ? xml.text("password") : attribute("CLUSTER_PASSWORD" + partition);
            login = new Login(
                    variables.expandDefined(declared.orElseThrow().url(address(xml, partition, variables))),
                    type.equals("GENERIC")
                            ? variables
                                    .expandDefined(attribute("CUSTOM_DRIVER_CLASS"))
                                    .strip()
                            : "",
                    variables.expandDefined(user.isEmpty() ? xml.text("username") : user),
                    password(password, variables),
                    options(type, variables));
        }
        // With no dialect for its URL, a generic connection speaks the one that the user chose for it.
        String chosen = attribute("DATABASE_DIALECT_ID").toUpperCase(Locale.ROOT);
        dialect = dialect(environment, scheme(login.url()))
                .or(() -> dialect(environment, chosen))
                .or(() -> declared)
                .or(() -> dialect(environment, "GENERIC"))
                .orElseThrow(() -> noDialect(type));
    }

    /** The connection of this name, from shared.xml or the running file. */
    public static ConnectionSettings named(String name, Environment environment) {
        return of(find(name, environment), environment);
    }

    public static ConnectionSettings of(Element connection, Environment environment) {
        try {
            return new ConnectionSettings(connection, environment);
        } catch (SamovarException e) {
            throw e.at("The connection '" + connection.text("name") + "'");
        }
    }

    /** For {@code samovar check}: throws what opening the connection is sure to throw. It does not connect. */
    public static void check(String name, Environment environment) {
        declaredDialect(find(name, environment), environment);
        Drivers.find(named(name, environment), environment);
    }

    /** For {@code samovar check}: the dialect of the connection's type, which can be told without its variables. */
    public static Dialect declaredDialect(String name, Environment environment) {
        return declaredDialect(find(name, environment), environment)
                .or(() -> dialect(environment, "GENERIC"))
                .orElseThrow();
    }

    private static Element find(String name, Environment environment) {
        if (name.isEmpty()) {
            throw new SamovarException(ErrorCode.MISSING_CONNECTION, "No database connection is chosen");
        }
        return environment.connection(name);
    }

    public String name() {
        return name;
    }

    /** The JDBC URL. It may hold a password, so it belongs in no message. */
    public String url() {
        return login().url();
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The attribute with this code, such as "PREFERRED_SCHEMA_NAME", or "". */
    public String attribute(String code) {
        return attributes.getOrDefault(code, "");
    }

    public boolean flag(String code, boolean otherwise) {
        return attribute(code).isEmpty() ? otherwise : Element.isYes(attribute(code));
    }

    /** A driver option, from the connection's list or from its URL, or "". */
    public String option(String key) {
        Matcher inUrl =
                Pattern.compile("[?&;]" + Pattern.quote(key) + "=([^&;]*)").matcher(login.url());
        return inUrl.find() ? inUrl.group(1) : login.options().getOrDefault(key, "");
    }

    /** Whether Booleans are written as such, and not as Y and N. */
    public boolean hasBooleans() {
        return flag("SUPPORTS_BOOLEAN_DATA_TYPE", false);
    }

    /** Whether timestamp columns are read as Timestamps, and not as Dates. */
    public boolean hasTimestamps() {
        return flag("SUPPORTS_TIMESTAMP_DATA_TYPE", false);
    }

    String inForcedCase(String identifier) {
        if (flag("FORCE_IDENTIFIERS_TO_LOWERCASE", false)) {
            return identifier.toLowerCase(Locale.ROOT);
        }
        return flag("FORCE_IDENTIFIERS_TO_UPPERCASE", false) ? identifier.toUpperCase(Locale.ROOT) : identifier;
    }

    Login login() {
        return login;
    }

    private static boolean isJndi(Element xml) {
        return xml.text("access").strip().equalsIgnoreCase("JNDI");
    }

    private static Optional<Dialect> declaredDialect(Element xml, Environment environment) {
        String access = xml.text("access").strip().toUpperCase(Locale.ROOT);
        if (access.equals("ODBC") || access.equals("PLUGIN")) {
            throw SamovarException.unsupported("access", access + " is not available. Use a native connection");
        }
        String type = xml.text("type").strip().toUpperCase(Locale.ROOT);
        Optional<Dialect> dialect = dialect(environment, type);
        if (dialect.isEmpty() && !isJndi(xml)) {
            throw noDialect(type);
        }
        return dialect;
    }

    private static Optional<Dialect> dialect(Environment environment, String id) {
        return environment.extension(Dialect.POINT, id, Dialect.class);
    }

    private static SamovarException noDialect(String type) {
        return new SamovarException(
                ErrorCode.MISSING_PLUGIN,
                "No plugin provides the database type " + type
                        + ". Use a connection of the type GENERIC, with the driver's URL and class");
    }

    private static String scheme(String url) {
        int end = url.indexOf(':', "jdbc:".length());
        return end < 0 ? "" : url.substring(0, end).toLowerCase(Locale.ROOT);
    }

    private static Map<String, String> attributes(Element xml, Variables variables) {
        Map<String, String> attributes = new HashMap<>();
        for (Element attribute : xml.findAll("attributes/attribute")) {
            attributes.put(attribute.text("code"), variables.expand(attribute.text("attribute")));
        }
        attributes.put("ACCESS", xml.text("access").strip());
        return Map.copyOf(attributes);
    }

    private static String password(String saved, Variables variables) {
        // A password may well hold "${" or "%%", so only one that is all reference is taken for a variable.
        if (saved.startsWith("${")
                && saved.endsWith("}")
                && variables.expand(saved).equals(saved)) {
            variables.expandDefined(saved);
        }
        return Passwords.reveal(saved, variables);
    }

    /** What the codes of a clustered connection's attributes end in for this step's partition, or "". */
    private String partitionSuffix(Environment environment) {
        String partition = environment instanceof StepEnvironment step ? step.partitionId() : "";
        if (partition.isEmpty() || !flag("IS_CLUSTERED", false)) {
            return "";
        }
        for (int i = 0; attributes.containsKey("CLUSTER_PARTITION_" + i); i++) {
            if (attribute("CLUSTER_PARTITION_" + i).equals(partition)) {
                return "_" + i;
            }
        }
        throw new SamovarException(ErrorCode.INVALID_SETTING, "Its cluster has no partition '" + partition + "'");
    }

    private Dialect.Address address(Element xml, String partition, Variables variables) {
        // As in Kettle, the attribute beats the tag.
        String port = attribute("PORT_NUMBER").isEmpty() ? xml.text("port") : attribute("PORT_NUMBER");
        boolean whole = partition.isEmpty();
        port = variables
                .expand(whole ? port : attribute("CLUSTER_PORT" + partition))
                .strip();
        return new Dialect.Address(
                variables
                        .expand(whole ? xml.text("server") : attribute("CLUSTER_HOSTNAME" + partition))
                        .strip(),
                port.equals("-1") ? "" : port,
                variables.expand(whole ? xml.text("database") : attribute("CLUSTER_DBNAME" + partition)),
                attributes);
    }

    private Map<String, String> options(String type, Variables variables) {
        Map<String, String> options = new TreeMap<>();
        // Spoon keeps the options of every type that a connection has ever had. These two types inherit another's.
        String parent = Map.of("MARIADB", "MYSQL", "MSSQLNATIVE", "MSSQL").getOrDefault(type, type);
        for (String owner : List.of(parent, type)) {
            String prefix = OPTION_PREFIX + owner + ".";
            attributes.forEach((code, value) -> {
                if (code.startsWith(prefix) && !value.isEmpty() && !value.equals(EMPTY_OPTION)) {
                    options.put(variables.expand(code.substring(prefix.length())), variables.expandDefined(value));
                }
            });
        }
        return options;
    }
}
