package org.pentaho.di.base;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;
import dev.samovar.library.kettle.UserCodeScope;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleXMLException;

/** A transformation's or job's file. */
public abstract class AbstractMeta extends ParameterSpace {
    private final boolean isRunning;

    /** The file of a run that is under way. */
    protected AbstractMeta(Environment environment, Execution execution) {
        super(environment, execution.file(), execution.variables(), execution.passedParameters());
        isRunning = true;
    }

    /** A file that users' code loads in order to run it. */
    protected AbstractMeta(boolean isJob, String fileName) throws KettleXMLException {
        super(UserCodeScope.environment(), load(isJob, fileName), new dev.samovar.api.variable.Variables(), Map.of());
        isRunning = false;
    }

    private static KettleFile load(boolean isJob, String fileName) throws KettleXMLException {
        Environment environment = UserCodeScope.environment();
        try {
            return environment.load(
                    FileReference.toFile(isJob, environment.variables().expand(fileName)));
        } catch (SamovarException e) {
            throw new KettleXMLException(e.getMessage(), e);
        }
    }

    public @Nullable String getDescription() {
        return Const.NVL(file().info().text("description"), null);
    }

    /** The connection of this name, or null. A loaded file that does not define it has none. */
    public @Nullable DatabaseMeta findDatabase(@Nullable String name) {
        if (!isRunning) {
            return connections()
                    .filter(found -> found.text("name").equalsIgnoreCase(name))
                    .findFirst()
                    .map(DatabaseMeta::of)
                    .orElse(null);
        }
        try {
            return DatabaseMeta.of(environment().connection(Const.nullToEmpty(name)));
        } catch (SamovarException e) {
            if (e.code() == ErrorCode.MISSING_CONNECTION) {
                return null;
            }
            throw e;
        }
    }

    public List<DatabaseMeta> getDatabases() {
        return Arrays.stream(getDatabaseNames())
                .map(name -> requireNonNull(findDatabase(name)))
                .toList();
    }

    public String[] getDatabaseNames() {
        return connections().map(connection -> connection.text("name")).toArray(String[]::new);
    }

    public int nrDatabases() {
        return getDatabaseNames().length;
    }

    public DatabaseMeta getDatabase(int index) {
        return getDatabases().get(index);
    }

    private Stream<Element> connections() {
        return file().root().findAll("connection").stream();
    }
}
