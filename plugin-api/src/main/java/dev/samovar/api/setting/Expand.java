package dev.samovar.api.setting;

/** Whether variables are expanded in a setting when it is bound. */
public enum Expand {
    NEVER,
    /** As in Kettle, an undefined variable stays as literal text. */
    VARIABLES,
    /** For the name of an output, a table or a connection: an undefined variable is an error. */
    DEFINED_VARIABLES,
    /** Variables are expanded and obfuscation is undone. The value is never shown. */
    PASSWORD
}
