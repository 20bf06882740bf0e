package dev.samovar.plugins.xml;

import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.Document;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.transform.sax.SAXSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Validates documents, and compiles each schema once. A schema may include local files only. Not thread-safe. */
final class Schemas {
    private final Map<Optional<Path>, Validator> validators = new HashMap<>();
    private final XMLReader reader = SafeXml.newReader();

    static void refuseExternalEntities(boolean allowed) {
        if (allowed) {
            throw SamovarException.unsupported("allowExternalEntities", "external entities are never read");
        }
    }

    /**
     * What is wrong with the document, if anything.
     *
     * @param schema null for the one that the document names
     */
    Optional<String> problem(Document document, @Nullable Path schema) {
        Validator validator = validators.computeIfAbsent(Optional.ofNullable(schema), Schemas::compile);
        try {
            return SafeXml.read(document, "", source -> {
                validator.validate(new SAXSource(reader, source));
                return Optional.empty();
            });
        } catch (SAXException | java.io.CharConversionException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw SamovarException.io("read " + document.place(), e);
        }
    }

    private static Validator compile(Optional<Path> file) {
        String place = file.map(Path::toString).orElse("the schema");
        try {
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
            Validator validator = (file.isEmpty()
                            ? factory.newSchema()
                            : SafeXml.read(
                                    new Document(file.get(), ""),
                                    "",
                                    source -> factory.newSchema(new SAXSource(SafeXml.newReader(), source))))
                    .newValidator();
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
            return validator;
        } catch (SAXException e) {
            throw SafeXml.malformed(place, e);
        } catch (IOException e) {
            throw SamovarException.io("read " + place, e);
        }
    }
}
