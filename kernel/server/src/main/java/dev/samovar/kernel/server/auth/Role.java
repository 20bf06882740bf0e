package dev.samovar.kernel.server.auth;

import java.util.Locale;

/** What a caller may do. Each role includes those before it. */
public enum Role {
    /** Needs no login. No user has this role. */
    ANYONE,
    /** Sees files, runs, logs and schedules. */
    VIEWER,
    /** Starts, stops and resumes the workspace's files. */
    OPERATOR,
    /** Submits and edits files, deploys plugins and manages users: can run any code. */
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
