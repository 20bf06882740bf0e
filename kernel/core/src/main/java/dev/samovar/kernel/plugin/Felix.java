package dev.samovar.kernel.plugin;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Extension;
import dev.samovar.api.step.Step;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.run.Patience;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/** The embedded OSGi framework. Its system bundle exports the JDK, OSGi and the plugin API, and nothing else. */
final class Felix implements AutoCloseable {
    private static final String OSGI_PACKAGES = "org.osgi.framework;version=1.10,org.osgi.framework.wiring;version=1.2,"
            + "org.osgi.resource;version=1.0.1,org.osgi.util.tracker;version=1.5.3,org.osgi.dto;version=1.1.1";

    private final Framework framework;
    private final Confinement confinement = new Confinement();
    private final List<String> apiPackages = new ArrayList<>();
    private final Set<String> systemPackages = new HashSet<>();

    Felix(Path storage) {
        Map<String, String> settings = new HashMap<>();
        settings.put(Constants.FRAMEWORK_STORAGE, storage.toString());
        settings.put(
                Constants.FRAMEWORK_SYSTEMPACKAGES,
                String.join(",", jdkPackages()) + "," + OSGI_PACKAGES + "," + apiExports());
        // Libraries reach for these without importing them, and must get the JDK's classes even if they pack their own.
        settings.put(
                Constants.FRAMEWORK_BOOTDELEGATION, "javax.*,org.w3c.*,org.xml.*,org.ietf.*,sun.*,com.sun.*,jdk.*");
        settings.put(Constants.FRAMEWORK_BUNDLE_PARENT, Constants.FRAMEWORK_BUNDLE_PARENT_EXT);
        settings.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
        settings.put("felix.bootdelegation.implicit", "false");
        settings.put("felix.service.urlhandlers", "false");
        settings.put("felix.resolver.parallelism", "1");
        settings.put("felix.cache.locking", "false");
        settings.put("felix.log.level", "0");
        framework = new org.apache.felix.framework.FrameworkFactory().newFramework(settings);
        try {
            framework.start();
        } catch (BundleException e) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE, "Cannot start the plugin framework: " + e.getMessage(), e);
        }
        framework.getBundleContext().registerService(ResolverHookFactory.class, confinement, null);
        for (BundleCapability export :
                framework.adapt(BundleRevision.class).getDeclaredCapabilities(BundleRevision.PACKAGE_NAMESPACE)) {
            String name = Confinement.packageName(export);
            systemPackages.add(name);
            if (name.startsWith("dev.samovar.")) {
                apiPackages.add(name);
            }
        }
    }

    private static List<String> jdkPackages() {
        List<String> packages = new ArrayList<>();
        for (Module module : ModuleLayer.boot().modules()) {
            for (java.lang.module.ModuleDescriptor.Exports export :
                    module.getDescriptor().exports()) {
                if (!export.isQualified()) {
                    packages.add(export.source());
                }
            }
        }
        return packages;
    }

    private static String apiExports() {
        try (JarFile jar = new JarFile(new File(
                Step.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            return jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE);
        } catch (IOException | java.net.URISyntaxException e) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE, "Samovar's plugin API must be on the class path as its own jar: " + e, e);
        }
    }

    List<String> apiPackages() {
        return apiPackages;
    }

    boolean isSystemPackage(String name) {
        return systemPackages.contains(name);
    }

    /** Installs a jar or folder in place. No class is loaded, and nothing is resolved, until it is needed. */
    Bundle install(Path path, Confinement.Member member) {
        try {
            Bundle bundle = framework
                    .getBundleContext()
                    .installBundle(
                            "reference:file:" + path.toAbsolutePath().toString().replace("%", "%25"));
            confinement.admit(bundle, member);
            return bundle;
        } catch (BundleException e) {
            throw new SamovarException(ErrorCode.PLUGIN_FAILURE, "It is not a valid bundle: " + e.getMessage(), e);
        }
    }

    void uninstall(List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            try {
                bundle.uninstall();
            } catch (BundleException | IllegalStateException e) {
                // Its activator failed to stop, or the framework has already stopped. It is out of use either way.
            }
            confinement.forget(bundle);
        }
        if (!bundles.isEmpty() && framework.getState() == Bundle.ACTIVE) {
            framework.adapt(FrameworkWiring.class).refreshBundles(bundles);
        }
    }

    /** Resolves the bundle if it must. */
    ClassLoader loader(Bundle bundle) {
        if (bundle.adapt(BundleWiring.class) == null
                && !framework.adapt(FrameworkWiring.class).resolveBundles(List.of(bundle))) {
            start(bundle); // Only this way does Felix say why.
        }
        return bundle.adapt(BundleWiring.class).getClassLoader();
    }

    void start(Bundle bundle) {
        try {
            bundle.start(Bundle.START_TRANSIENT);
        } catch (BundleException e) {
            throw new SamovarException(ErrorCode.PLUGIN_FAILURE, explain(e), e);
        }
    }

    private static String explain(BundleException failure) {
        if (failure.getType() == BundleException.ACTIVATOR_ERROR) {
            return "It threw " + failure.getCause() + " while starting";
        }
        String message = String.valueOf(failure.getMessage());
        Matcher missing = Pattern.compile("\\(osgi\\.wiring\\.package=([\\w.]+)\\)(?:\\(version>=([\\d.]+)\\))?")
                .matcher(message);
        if (!missing.find()) {
            return "It needs what this installation lacks: " + message;
        }
        String wanted = missing.group(1) + (missing.group(2) == null ? "" : " " + missing.group(2));
        return missing.group(1).startsWith("dev.samovar.")
                ? "It was built for another version of Samovar's API: it needs " + wanted
                        + ". Build it again against this one"
                : "It needs the package " + wanted + ", which no jar provides. Put that jar in the lib folder";
    }

    /** What the bundle's manifest lists. */
    static List<PluginInfo.Provided> extensions(Bundle bundle) {
        List<PluginInfo.Provided> extensions = new ArrayList<>();
        for (BundleCapability capability :
                bundle.adapt(BundleRevision.class).getDeclaredCapabilities(Extension.NAMESPACE)) {
            Map<String, Object> attributes = capability.getAttributes();
            extensions.add(new PluginInfo.Provided(
                    String.valueOf(attributes.get("point")),
                    List.of(String.valueOf(attributes.get("ids")).split(",", -1)),
                    String.valueOf(attributes.get("class"))));
        }
        return extensions;
    }

    @Override
    public void close() {
        try {
            framework.stop();
            framework.waitForStop(Patience.BEFORE_ABANDONING.toMillis());
        } catch (BundleException e) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE, "Cannot stop the plugin framework: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
