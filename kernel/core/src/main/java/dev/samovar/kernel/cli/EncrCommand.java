package dev.samovar.kernel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import java.util.List;

/** {@code encr.sh}: obfuscates a password as Kettle does. */
final class EncrCommand {
    private EncrCommand() {}

    static int run(List<String> arguments, Shell shell) {
        if (arguments.size() == 2 && arguments.get(0).equalsIgnoreCase("-kettle")) {
            shell.console().print(Passwords.obfuscate(arguments.get(1), new Variables(shell.variables(List.of()))));
        } else if (arguments.size() == 2 && arguments.get(0).equalsIgnoreCase("-carte")) {
            shell.console().print(jettyForm(arguments.get(1)));
        } else {
            shell.console().print("Usage: encr -kettle PASSWORD    for a .ktr, a .kjb or kettle.properties");
            shell.console().print("       encr -carte PASSWORD     for kettle.pwd");
            return ExitCodes.USAGE;
        }
        return ExitCodes.SUCCESS;
    }

    /** Jetty's reversible "OBF:" form, in which each byte is mixed with the one opposite. */
    static String jettyForm(String password) {
        byte[] bytes = password.getBytes(UTF_8);
        StringBuilder text = new StringBuilder("OBF:");
        for (int i = 0; i < bytes.length; i++) {
            int first = bytes[i];
            int second = bytes[bytes.length - 1 - i];
            boolean ascii = first >= 0 && second >= 0;
            String digits = Integer.toString(
                    ascii
                            ? (127 + first + second) * 256 + 127 + first - second
                            : (first & 0xff) * 256 + (second & 0xff),
                    36);
            text.append(ascii ? "" : "U")
                    .append("0".repeat(4 - digits.length()))
                    .append(digits);
        }
        return text.toString();
    }
}
