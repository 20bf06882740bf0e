package dev.samovar.plugins.xml;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.library.files.Document;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javax.xml.transform.ErrorListener;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stream.StreamResult;
import net.sf.saxon.TransformerFactoryImpl;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Runs stylesheets, and compiles each once. They may read further local files, and nothing else. Not thread-safe. */
final class Stylesheets implements ErrorListener {
    private static final int MAX_KEPT = 32;

    private final XsltOptions options;
    private final Log log;
    private final TransformerFactoryImpl factory = new TransformerFactoryImpl();
    private final Map<Document, Transformer> compiled = new HashMap<>();
    private final XMLReader reader = SafeXml.newReader();
    private @Nullable TransformerException firstProblem;

    Stylesheets(XsltOptions options, Log log) {
        this.options = options;
        this.log = log;
        factory.getConfiguration().setConfigurationProperty(net.sf.saxon.lib.Feature.ALLOWED_PROTOCOLS, "file");
        factory.getConfiguration().setResourceResolver(Stylesheets::open);
        factory.getConfiguration()
                .setParseOptions(factory.getConfiguration().getParseOptions().withXMLReaderMaker(SafeXml::newReader));
        factory.setErrorListener(this);
    }

    private static javax.xml.transform.@Nullable Source open(net.sf.saxon.lib.ResourceRequest request)
            throws net.sf.saxon.trans.XPathException {
        if (request.uri == null || !request.uri.matches("file:(///|/(?!/)).*")) {
            throw new net.sf.saxon.trans.XPathException(
                    "A stylesheet may only read local files, and not " + request.uri);
        }
        boolean text = net.sf.saxon.lib.ResourceRequest.TEXT_NATURE.equals(request.nature);
        return text ? null : new SAXSource(SafeXml.newReader(), new InputSource(request.uri));
    }

    void transform(
            Document stylesheet, Document input, Function<String, @Nullable Object> parameters, StreamResult result)
            throws IOException {
        firstProblem = null;
        try {
            Transformer transformer = transformer(stylesheet);
            transformer.clearParameters();
            for (XsltOptions.Parameter parameter : options.parameters()) {
                transformer.setParameter(
                        parameter.name(), Objects.requireNonNullElse(parameters.apply(parameter.source()), ""));
            }
            SafeXml.read(input, "", source -> {
                try {
                    transformer.transform(new SAXSource(reader, source), result);
                    return result;
                } catch (TransformerException e) {
                    throw failure("Cannot transform " + input.place(), e);
                }
            });
        } catch (SAXException e) {
            throw SafeXml.malformed(input.place(), e);
        }
    }

    private Transformer transformer(Document stylesheet) throws IOException, SAXException {
        Transformer transformer = compiled.get(stylesheet);
        if (transformer == null) {
            transformer = SafeXml.read(stylesheet, "", source -> compile(source, stylesheet.place()));
            if (compiled.size() == MAX_KEPT) {
                compiled.clear();
            }
            compiled.put(stylesheet, transformer);
        }
        return transformer;
    }

    private Transformer compile(InputSource source, String place) {
        try {
            Transformer transformer = factory.newTransformer(new SAXSource(SafeXml.newReader(), source));
            transformer.setErrorListener(this);
            options.outputProperties()
                    .forEach(property -> transformer.setOutputProperty(property.name(), property.value()));
            return transformer;
        } catch (TransformerException e) {
            throw failure("The stylesheet in " + place + " does not compile", e);
        } catch (IllegalArgumentException e) {
            throw SamovarException.invalid("outputproperties", "is wrong: " + e.getMessage());
        }
    }

    private SamovarException failure(String what, TransformerException thrown) {
        TransformerException cause = Objects.requireNonNullElse(firstProblem, thrown);
        return new SamovarException(ErrorCode.SCRIPT, what + ": " + cause.getMessageAndLocation(), cause);
    }

    @Override
    public void warning(TransformerException problem) {
        log.detailed(problem.getMessageAndLocation());
    }

    @Override
    public void error(TransformerException problem) {
        firstProblem = firstProblem == null ? problem : firstProblem;
    }

    @Override
    public void fatalError(TransformerException problem) {
        error(problem);
    }
}
