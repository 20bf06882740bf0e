package dev.samovar.kernel.plugin;

import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Keeps each bundle's wiring inside its own catalog. Without this, a dynamic import in a run that began before a
 * replacement would reach the newer code.
 */
final class Confinement implements ResolverHookFactory, ResolverHook {
    private final Map<Long, Member> members = new ConcurrentHashMap<>();

    /** Of two that offer a package, the earlier kind wins. */
    enum Origin {
        BUILT_IN,
        DROPPED_IN,
        SHIPPED_LIBRARY
    }

    /**
     * @param catalog the number of the catalog that a dropped-in bundle belongs to
     * @param ownPackages those that it must never import, because that would hide its own classes
     */
    record Member(Origin origin, long catalog, Set<String> ownPackages) {
        static final Member BUILT_IN = new Member(Origin.BUILT_IN, 0, Set.of());

        boolean sees(Member provider) {
            return switch (provider.origin) {
                case BUILT_IN -> true;
                case SHIPPED_LIBRARY -> origin != Origin.BUILT_IN;
                case DROPPED_IN -> origin == Origin.DROPPED_IN && catalog == provider.catalog;
            };
        }
    }

    void admit(Bundle bundle, Member member) {
        members.put(bundle.getBundleId(), member);
    }

    void forget(Bundle bundle) {
        members.remove(bundle.getBundleId());
    }

    static String packageName(BundleCapability capability) {
        return String.valueOf(capability.getAttributes().get(BundleRevision.PACKAGE_NAMESPACE));
    }

    private @Nullable Member member(BundleRevision revision) {
        long id = revision.getBundle().getBundleId();
        return id == 0 ? Member.BUILT_IN : members.get(id);
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        Member requirer = member(requirement.getRevision());
        Origin best = Origin.SHIPPED_LIBRARY;
        IdentityHashMap<BundleCapability, Origin> allowed = new IdentityHashMap<>();
        for (BundleCapability candidate : candidates) {
            Member provider = member(candidate.getRevision());
            if (requirer != null
                    && provider != null
                    && requirer.sees(provider)
                    && !requirer.ownPackages().contains(packageName(candidate))) {
                allowed.put(candidate, provider.origin());
                best = provider.origin().compareTo(best) < 0 ? provider.origin() : best;
            }
        }
        for (Iterator<BundleCapability> each = candidates.iterator(); each.hasNext(); ) {
            if (allowed.get(each.next()) != best) {
                each.remove();
            }
        }
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        // The old and the new version of a singleton live side by side until the old one's runs have ended.
        collisions.clear();
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {
        // Any bundle may resolve.
    }

    @Override
    public ResolverHook begin(Collection<BundleRevision> triggers) {
        return this;
    }

    @Override
    public void end() {
        // No state belongs to one resolution.
    }
}
