package dev.samovar.api.error;

/** The kind of a failure. The names are stable: reports and scripts may rely on them. */
public enum ErrorCode {
    /** A transformation, job or data file does not exist. */
    MISSING_FILE,
    /** A file's content is not what its reader expects. */
    MALFORMED_FILE,
    /** No plugin provides a step, job entry, dialect or file system. */
    MISSING_PLUGIN,
    /** A class or JDBC driver is in none of the dropped-in jars. */
    MISSING_CLASS,
    MISSING_FIELD,
    MISSING_CONNECTION,
    UNDEFINED_VARIABLE,
    /** A setting has a value that makes no sense. */
    INVALID_SETTING,
    /** Kettle would honour a setting, and Samovar does not. */
    UNSUPPORTED_SETTING,
    /** Streams that must have one layout do not. */
    LAYOUT_MISMATCH,
    /** A value does not convert to another type. */
    CONVERSION,
    /** A row breaks a rule of the step. */
    INVALID_DATA,
    SCRIPT,
    DATABASE,
    IO,
    /** A stated limit of size or nesting was passed. */
    LIMIT,
    /** A check has come to something that only a connection could tell. */
    OFFLINE,
    /** The file itself asked to fail. */
    ABORTED,
    /** A file that this one called has failed, and has logged why. */
    CALL_FAILED,
    /** A plugin threw something that it did not explain. */
    PLUGIN_FAILURE
}
