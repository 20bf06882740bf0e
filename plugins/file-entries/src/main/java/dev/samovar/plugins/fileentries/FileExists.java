package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Files;
import java.nio.file.Path;

@JobEntry(id = "FILE_EXISTS", summary = "Is true if a file or folder exists and can be read.")
public record FileExists(
        @Setting(value = "filename", expand = Expand.VARIABLES)
        String fileName) implements EntryDefinition {
    @Override
    public Result execute(Result previous, EntryContext context) {
        return previous.withSuccess(test(fileName, context));
    }

    static boolean test(String name, Environment environment) {
        Path path = environment.files().resolve(name);
        boolean exists = Files.isReadable(path);
        environment.log().detailed(path + (exists ? " exists" : " does not exist"));
        return exists;
    }

    /** Whether the user wants a false answer to count as an error, as it did before Kettle 4.4. */
    static boolean falseIsError(Environment environment) {
        return environment.variables().isOn("KETTLE_COMPATIBILITY_SET_ERROR_ON_SPECIFIC_JOB_ENTRIES");
    }
}
