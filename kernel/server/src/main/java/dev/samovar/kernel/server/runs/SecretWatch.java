package dev.samovar.kernel.server.runs;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Result;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.run.RunListener;
import dev.samovar.kernel.server.common.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Learns the passwords of each file that a run opens, and of the variables that it sets. */
final class SecretWatch implements RunListener {
    final Secrets secrets = new Secrets();

    private record PasswordSettings(List<String> texts) {}

    SecretWatch() {
        // A file can read any of them as ${env:NAME}.
        System.getenv().forEach((name, value) -> {
            if (Secrets.isSecretName(name)) {
                secrets.add(value);
            }
        });
    }

    /** Before the file logs anything. */
    void opening(FileRun run) {
        secrets.learn(run.variables());
        learn(run.file().root(), run);
        Path shared = KettleHome.folder().resolve("shared.xml");
        if (run.caller().isEmpty() && Files.exists(shared)) {
            try {
                learn(run.session().process().documents().xml(shared), run);
            } catch (SamovarException e) {
                // No password can come from it then, and a step that needs it will say so.
            }
        }
    }

    private void learn(Element root, FileRun run) {
        run.session()
                .catalog()
                .cache()
                .get(root, PasswordSettings.class, () -> new PasswordSettings(Secrets.settingsIn(root)))
                .texts()
                .forEach(setting -> secrets.learnSetting(setting, run.variables()));
    }

    @Override
    public void entryEnded(Execution job, String entry, Result result) {
        secrets.learn(job.variables());
    }
}
