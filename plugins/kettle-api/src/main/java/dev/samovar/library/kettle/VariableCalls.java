package dev.samovar.library.kettle;

import dev.samovar.api.run.Review;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the variables that users' code sets and reads, for {@code samovar check}. */
public final class VariableCalls {
    private VariableCalls() {}

    public static void review(String code, Review review) {
        Matcher call = Pattern.compile(
                        "\\b([gs])et(?:Variable|EnvironmentVar|ParameterValue)\\s*\\(\\s*(?:[\"']([^\"'\\n]+)[\"']\\s*[,)])?")
                .matcher(code);
        while (call.find()) {
            String name = call.group(2);
            if (call.group(1).equals("g")) {
                Optional.ofNullable(name).ifPresent(review::readsVariable);
            } else if (name == null) {
                review.setsAnyVariable();
            } else {
                review.setsVariable(name, Optional.empty());
            }
        }
    }
}
