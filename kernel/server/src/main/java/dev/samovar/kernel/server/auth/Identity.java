package dev.samovar.kernel.server.auth;

/** Who is calling. */
public record Identity(String name, Role role) {
    public static final Identity ANONYMOUS = new Identity("", Role.ANYONE);
}
