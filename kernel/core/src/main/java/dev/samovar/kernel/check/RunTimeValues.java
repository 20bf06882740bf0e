package dev.samovar.kernel.check;

/**
 * Stands for the value of a variable that only a run can tell. The stand-in is a reference to a variable that nobody
 * defines, so a plugin treats it as unknown and the check can tell that it is nobody's mistake.
 */
final class RunTimeValues {
    private static final String PREFIX = "the value of ";

    private RunTimeValues() {}

    static String standInFor(String variable) {
        return "${" + PREFIX + variable.replaceAll("[^\\w.]", "_") + "}";
    }

    static boolean isStandIn(String name) {
        return name.startsWith(PREFIX);
    }
}
