package dev.samovar.api.convert;

/** Why a text is no value of some type. {@link ValueParser} adds the field, the text and the mask. */
final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    Unreadable(String reason) {
        super(reason, null, false, false);
    }

    static Unreadable at(String text, int index) {
        return new Unreadable(
                index >= text.length()
                        ? "it ends too soon"
                        : "'" + Character.toString(text.codePointAt(index)) + "' at position " + (index + 1)
                                + " does not fit");
    }
}
