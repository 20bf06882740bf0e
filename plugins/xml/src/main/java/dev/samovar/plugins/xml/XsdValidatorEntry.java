package dev.samovar.plugins.xml;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.Document;
import java.nio.file.Path;
import java.util.Optional;

@JobEntry(id = "XSD_VALIDATOR", summary = "Is true if an XML file is valid against a schema.")
public record XsdValidatorEntry(
        @Setting(value = "xmlfilename", expand = Expand.VARIABLES)
        String xmlFile,

        @Setting(value = "xsdfilename", expand = Expand.VARIABLES)
        String schemaFile,

        @Setting("allowExternalEntities") boolean externalEntities)
        implements EntryDefinition {

    public XsdValidatorEntry {
        Schemas.refuseExternalEntities(externalEntities);
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        Path file = context.files().resolve(xmlFile);
        Optional<String> problem =
                new Schemas().problem(new Document(file, ""), context.files().resolve(schemaFile));
        problem.ifPresent(reason -> context.log().error(file + " is not valid: " + reason));
        return previous.withSuccess(problem.isEmpty());
    }
}
