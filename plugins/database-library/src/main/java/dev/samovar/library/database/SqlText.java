package dev.samovar.library.database;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL that a user wrote, with its strings, quoted names and comments told apart from the code around them. */
public final class SqlText {
    private final String text;
    private final Dialect dialect;
    private final List<Span> spans = new ArrayList<>();

    private enum Kind {
        CODE,
        STRING,
        /** A string in which a backslash escapes. */
        ESCAPING_STRING,
        QUOTED_NAME,
        /** A dollar-quoted body or an optimiser hint. */
        VERBATIM,
        COMMENT
    }

    private record Span(Kind kind, int start, int end) {}

    public SqlText(String text, Dialect dialect) {
        this.text = text;
        this.dialect = dialect;
        int code = 0;
        int at = 0;
        while (at < text.length()) {
            Span span = spanAt(at);
            if (span == null) {
                at++;
            } else {
                spans.add(new Span(Kind.CODE, code, at));
                spans.add(span);
                at = span.end();
                code = at;
            }
        }
        spans.add(new Span(Kind.CODE, code, text.length()));
    }

    /** The statements between its semicolons, without comments. Empty ones are left out. */
    public List<String> statements() {
        List<String> statements = new ArrayList<>();
        for (String piece : split(';', false)) {
            if (!piece.isBlank()) {
                statements.add(piece.strip());
            }
        }
        return statements;
    }

    public String withoutComments() {
        return String.join(";", split(';', false));
    }

    /** The text before, between and after its {@code ?} placeholders. */
    public List<String> aroundPlaceholders() {
        return split('?', true);
    }

    /** The quote that ends the string or name in which this position lies, or "" outside of any. */
    public String quoteAround(int position) {
        Span span = spanAround(position);
        return switch (span.kind()) {
            case STRING, ESCAPING_STRING, QUOTED_NAME ->
                String.valueOf(text.charAt(span.start())).replace('[', ']');
            default -> "";
        };
    }

    public boolean backslashEscapesAt(int position) {
        return spanAround(position).kind() == Kind.ESCAPING_STRING;
    }

    public boolean isCommentAt(int position) {
        return spanAround(position).kind() == Kind.COMMENT;
    }

    private Span spanAround(int position) {
        return spans.stream().filter(span -> position < span.end()).findFirst().orElseThrow();
    }

    private List<String> split(char separator, boolean keepsComments) {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        for (Span span : spans) {
            if (span.kind() == Kind.CODE) {
                for (int i = span.start(); i < span.end(); i++) {
                    if (separator == '?' && text.startsWith("??", i)) {
                        // PostgreSQL's driver takes this for the operator "?".
                        piece.append("??");
                        i++;
                    } else if (text.charAt(i) == separator) {
                        pieces.add(piece.toString());
                        piece.setLength(0);
                    } else {
                        piece.append(text.charAt(i));
                    }
                }
            } else if (span.kind() == Kind.COMMENT && !keepsComments) {
                piece.append(' ');
            } else {
                piece.append(text, span.start(), span.end());
            }
        }
        pieces.add(piece.toString());
        return pieces;
    }

    private @Nullable Span spanAt(int at) {
        boolean backslashes = dialect.has(Dialect.Feature.BACKSLASH_ESCAPES);
        return switch (text.charAt(at)) {
            case '\'' -> {
                boolean escaping = backslashes || hasEscapePrefix(at);
                yield new Span(escaping ? Kind.ESCAPING_STRING : Kind.STRING, at, endOfQuote(at, '\'', escaping));
            }
            case '"' ->
                new Span(backslashes ? Kind.ESCAPING_STRING : Kind.QUOTED_NAME, at, endOfQuote(at, '"', backslashes));
            case '`' -> new Span(Kind.QUOTED_NAME, at, endOfQuote(at, '`', false));
            case '[' ->
                dialect.has(Dialect.Feature.BRACKET_NAMES)
                        ? new Span(Kind.QUOTED_NAME, at, endOfQuote(at, ']', false))
                        : null;
            case '-' -> text.startsWith("--", at) ? lineComment(at) : null;
            case '#' -> dialect.has(Dialect.Feature.HASH_COMMENTS) ? lineComment(at) : null;
            case '/' -> text.startsWith("/*", at) ? blockComment(at) : null;
            case '$' -> dialect.has(Dialect.Feature.DOLLAR_QUOTES) && !isWordAt(at - 1) ? dollarQuote(at) : null;
            default -> null;
        };
    }

    private boolean hasEscapePrefix(int quote) {
        return dialect.has(Dialect.Feature.ESCAPE_STRINGS)
                && text.regionMatches(true, quote - 1, "E", 0, 1)
                && !isWordAt(quote - 2);
    }

    private boolean isWordAt(int at) {
        return at >= 0 && at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_');
    }

    private int endOfQuote(int start, char quote, boolean backslashes) {
        int at = start + 1;
        while (at < text.length()) {
            char c = text.charAt(at);
            boolean doubled = c == quote && at + 1 < text.length() && text.charAt(at + 1) == quote;
            if (c == quote && !doubled) {
                return at + 1;
            }
            at += doubled || (backslashes && c == '\\') ? 2 : 1;
        }
        return text.length();
    }

    private Span lineComment(int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return new Span(Kind.COMMENT, start, end);
    }

    private Span blockComment(int start) {
        int depth = 1;
        int at = start + 2;
        while (depth > 0 && at < text.length()) {
            boolean opens = text.startsWith("/*", at) && dialect.has(Dialect.Feature.NESTED_COMMENTS);
            boolean closes = text.startsWith("*/", at);
            depth += opens ? 1 : closes ? -1 : 0;
            at += opens || closes ? 2 : 1;
        }
        // A comment that never ends is left for the database to complain of, so that no statement is dropped.
        return new Span(depth > 0 || text.startsWith("/*+", start) ? Kind.VERBATIM : Kind.COMMENT, start, at);
    }

    private @Nullable Span dollarQuote(int start) {
        int at = start + 1;
        while (isWordAt(at)) {
            at++;
        }
        if (!text.startsWith("$", at)) {
            return null;
        }
        String tag = text.substring(start, at + 1);
        int close = text.indexOf(tag, at + 1);
        return close < 0 ? null : new Span(Kind.VERBATIM, start, close + tag.length());
    }
}
