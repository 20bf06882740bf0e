package dev.samovar.kernel.diagram;

import static dev.samovar.kernel.text.Markup.escape;

import dev.samovar.kernel.text.TextFiles;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a diagram as one SVG image that needs no other file. */
public final class Svg {
    private static final int SIZE = Diagram.SIZE;
    private static final int MARGIN = 16;
    private static final int LINE_HEIGHT = 14;

    /** No font is at hand to measure, so text is taken to be this wide for each character. */
    private static final double LETTER_WIDTH = 6.2;

    private final StringBuilder body = new StringBuilder();
    private double left = Double.MAX_VALUE;
    private double top = Double.MAX_VALUE;
    private double right = -Double.MAX_VALUE;
    private double bottom = -Double.MAX_VALUE;

    private Svg() {}

    public static String of(Diagram diagram) {
        Svg svg = new Svg();
        diagram.notes().forEach(svg::draw);
        diagram.arrows().forEach(svg::draw);
        diagram.shapes().forEach(svg::draw);
        if (svg.body.isEmpty()) {
            svg.cover(0, 0, SIZE, SIZE);
        }
        double x = svg.left - MARGIN;
        double y = svg.top - MARGIN;
        double width = svg.right + MARGIN - x;
        double height = svg.bottom + MARGIN - y;
        return format(
                        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"%.0f %.0f %.0f %.0f\" role=\"img\">\n",
                        width, height, x, y, width, height)
                + "<title>" + escape(diagram.name()) + "</title>\n<style>\n"
                + TextFiles.packedWith(Svg.class, "diagram.css") + "\n</style>\n"
                + format(
                        "<rect class=\"paper\" x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\"/>\n",
                        x, y, width, height)
                + svg.body + "</svg>";
    }

    private void draw(Diagram.Note note) {
        List<String> lines = note.text().replace("\t", "    ").lines().toList();
        double needed = lines.stream().mapToDouble(Svg::width).max().orElse(0) + 10;
        // Spoon sizes a note for its own font, so the text is fitted to the box, lest it cover the steps.
        double scale = note.width() > 0 && note.height() > 0
                ? Math.max(
                        0.6,
                        Math.min(
                                1, Math.min(note.width() / needed, note.height() / (lines.size() * LINE_HEIGHT + 8.0))))
                : 1;
        double width = Math.max(note.width(), needed * scale);
        double height = Math.max(note.height(), (lines.size() * LINE_HEIGHT + 8) * scale);
        cover(note.x(), note.y(), width, height);
        body.append(format(
                "<g class=\"note\" transform=\"translate(%d %d)\"><rect width=\"%.0f\" height=\"%.0f\" rx=\"3\"/><g transform=\"scale(%.2f)\">",
                note.x(), note.y(), width, height, scale));
        for (int line = 0; line < lines.size(); line++) {
            body.append(format(
                    "<text x=\"5\" y=\"%d\" xml:space=\"preserve\">%s</text>",
                    (line + 1) * LINE_HEIGHT, escape(lines.get(line))));
        }
        body.append("</g></g>\n");
    }

    private void draw(Diagram.Arrow arrow) {
        double across = arrow.to().x() - arrow.from().x();
        double down = arrow.to().y() - arrow.from().y();
        double length = Math.hypot(across, down);
        String kind = arrow.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
        // Drawn along the x axis from one centre to the other, and then turned. The shapes hide its ends.
        double angle = Math.toDegrees(Math.atan2(down, across));
        double edge = length == 0 ? 0 : SIZE / 2.0 * length / Math.max(Math.abs(across), Math.abs(down));
        double head = length - Math.max(edge + 2, 0.3 * length);
        body.append(format(
                "<g class=\"hop %s%s\" transform=\"translate(%d %d) rotate(%.1f)\"><title>%s</title><line x2=\"%.1f\"/><path d=\"M%.1f 0l-9 -4v8z\"/>",
                kind,
                arrow.enabled() ? "" : " disabled",
                arrow.from().x() + SIZE / 2,
                arrow.from().y() + SIZE / 2,
                angle,
                escape(arrow.from().name() + " → " + arrow.to().name() + " (" + kind.replace('-', ' ')
                        + (arrow.enabled() ? ")" : ", disabled)")),
                length,
                head));
        // A sign as well as a colour, for those who cannot tell red from green.
        String sign = switch (arrow.kind()) {
            case ON_SUCCESS -> "M-3 0l2 2.5l4 -5";
            case ON_FAILURE, ERROR -> "M-2.5 -2.5l5 5m0 -5l-5 5";
            case COPY -> "M-3 -3h4v4h-4zM-1 3h4v-4";
            case ROWS, ALWAYS -> "";
        };
        if (!sign.isEmpty()) {
            body.append(format(
                    "<g class=\"sign\" transform=\"translate(%.1f) rotate(%.1f)\"><circle r=\"6.5\"/><path d=\"%s\"/></g>",
                    (edge + head - 9) / 2, -angle, sign));
        }
        body.append("</g>\n");
    }

    private void draw(Diagram.Shape shape) {
        double width = Math.max(SIZE, width(shape.name()));
        cover(shape.x() + (SIZE - width) / 2, shape.y() - LINE_HEIGHT, width, SIZE + 2 * LINE_HEIGHT + 4);
        body.append(format(
                "<g class=\"shape tint%d\" transform=\"translate(%d %d)\"><title>%s</title><rect width=\"%d\" height=\"%d\" rx=\"6\"/>",
                Math.floorMod(shape.type().hashCode(), 6),
                shape.x(),
                shape.y(),
                escape(shape.name() + " (" + shape.type() + ")"),
                SIZE,
                SIZE));
        body.append(format(
                "<text class=\"initials\" x=\"%d\" y=\"%d\">%s</text><text class=\"name\" x=\"%1$d\" y=\"%d\">%s</text>",
                SIZE / 2, SIZE / 2 + 4, escape(initials(shape.type())), SIZE + LINE_HEIGHT, escape(shape.name())));
        if (!shape.copies().isEmpty()) {
            body.append("<text class=\"name\" y=\"-4\">×")
                    .append(escape(shape.copies()))
                    .append("</text>");
        }
        body.append("</g>\n");
    }

    /** "TextFileInput" gives TFI, "WRITE_TO_LOG" WTL, and "Dummy" Dum. */
    private static String initials(String type) {
        List<String> words = Stream.of(type.split("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.size() == 1) {
            String word = words.get(0);
            return word.substring(0, 1).toUpperCase(Locale.ROOT)
                    + word.substring(1, Math.min(word.length(), 3)).toLowerCase(Locale.ROOT);
        }
        return words.stream()
                .limit(3)
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining());
    }

    private static double width(String text) {
        return text.codePoints()
                .mapToDouble(letter -> letter >= 0x2E80 ? 2 * LETTER_WIDTH : LETTER_WIDTH)
                .sum();
    }

    private void cover(double x, double y, double width, double height) {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + width);
        bottom = Math.max(bottom, y + height);
    }

    private static String format(String pattern, Object... values) {
        return new java.util.Formatter(Locale.ROOT).format(pattern, values).toString();
    }
}
