package dev.samovar.api.data;

/**
 * Why a row was rejected: what an error hop adds to it.
 *
 * @param code Kettle's error code for the step, such as "SELECT001"
 * @param field the fields at fault, or ""
 * @param errors how many things are wrong with the row
 */
public record Rejection(String code, String field, String message, long errors) {
    public Rejection(String code, String field, String message) {
        this(code, field, message, 1);
    }
}
