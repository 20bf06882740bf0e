package dev.samovar.plugins.database.write;

import dev.samovar.api.setting.Setting;

/** One line of a step's table of columns to write. */
public record Assignment(
        @Setting(value = "name", inject = "UPDATE_LOOKUP") String column,

        @Setting(
                value = {"rename", "name"},
                inject = "UPDATE_STREAM")
        String field,

        @Setting(
                value = "update",
                byDefault = "Y",
                inject = "UPDATE_FLAG",
                help = "Otherwise the column is written only by an insert.")
        boolean updates) {}
