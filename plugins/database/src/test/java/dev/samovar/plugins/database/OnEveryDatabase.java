package dev.samovar.plugins.database;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test on an empty H2 and SQLite database and, under the profile database-servers, on PostgreSQL and MariaDB. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@MethodSource("dev.samovar.plugins.database.TestDatabase#all")
@interface OnEveryDatabase {}
