package org.pentaho.di.core.database;

import dev.samovar.api.xml.Element;
import dev.samovar.library.kettle.UserCodeScope;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.encryption.Encr;
import org.pentaho.di.core.exception.KettleDatabaseException;
import org.pentaho.di.core.variables.Variables;

/** A connection's settings, with no variable expanded. */
public class DatabaseMeta extends Variables implements Cloneable {
    private Element connection;

    public DatabaseMeta(
            String name,
            String type,
            String access,
            @Nullable String host,
            @Nullable String database,
            @Nullable String port,
            @Nullable String user,
            @Nullable String password) {
        this(Element.of("connection", ""));
        setName(name);
        set("type", type.toUpperCase(Locale.ROOT));
        set("access", access);
        setHostname(host);
        setDBName(database);
        setDBPort(port);
        setUsername(user);
        setPassword(password);
    }

    private DatabaseMeta(Element connection) {
        super(UserCodeScope.environment().variables().copy());
        this.connection = connection;
    }

    public static DatabaseMeta of(Element connection) {
        return new DatabaseMeta(connection);
    }

    public static @Nullable DatabaseMeta findDatabase(List<? extends DatabaseMeta> all, String name) {
        return all.stream()
                .filter(meta -> meta.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    /** The connection with its own variables expanded, since the code may have set others than the step has. */
    Element expanded() {
        Element expanded = connection;
        for (String tag : List.of("server", "database", "port", "username", "password")) {
            expanded = expanded.withText(tag, variableValues().expand(connection.text(tag)));
        }
        return expanded;
    }

    public String getName() {
        return connection.text("name");
    }

    public final void setName(String name) {
        set("name", name);
    }

    public String getURL() throws KettleDatabaseException {
        return dev.samovar.library.database.ConnectionSettings.of(expanded(), UserCodeScope.environment())
                .url();
    }

    public String getPluginId() {
        return connection.text("type");
    }

    public @Nullable String getHostname() {
        return get("server");
    }

    public final void setHostname(@Nullable String host) {
        set("server", host);
    }

    public @Nullable String getDatabaseName() {
        return get("database");
    }

    public final void setDBName(@Nullable String database) {
        set("database", database);
    }

    public @Nullable String getDatabasePortNumberString() {
        return get("port");
    }

    public final void setDBPort(@Nullable String port) {
        set("port", port);
    }

    public @Nullable String getUsername() {
        return get("username");
    }

    public final void setUsername(@Nullable String user) {
        set("username", user);
    }

    public @Nullable String getPassword() {
        return Encr.decryptPasswordOptionallyEncrypted(get("password"));
    }

    public final void setPassword(@Nullable String password) {
        set("password", password);
    }

    private @Nullable String get(String tag) {
        return Const.NVL(connection.text(tag), null);
    }

    private void set(String tag, @Nullable String text) {
        connection = connection.withText(tag, Const.nullToEmpty(text));
    }

    @Override
    public Object clone() {
        return new DatabaseMeta(connection);
    }

    @Override
    public String toString() {
        return getName();
    }
}
