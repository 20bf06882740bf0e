package dev.samovar.kernel.resume;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.resume.ResumePoint.Branch;
import dev.samovar.kernel.resume.ResumePoint.Calls;
import dev.samovar.kernel.resume.ResumePoint.Pending;
import dev.samovar.kernel.resume.ResumePoint.Position;
import dev.samovar.kernel.resume.ResumePoint.Return;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A {@link ResumePoint} as bytes. They may hold passwords: store them only through the {@link Vault}. */
public final class ResumeCodec {
    private static final int FORMAT = 1;

    private ResumeCodec() {}

    public static byte[] encode(ResumePoint point) {
        Encoder out = new Encoder();
        out.number(FORMAT);
        write(point, out);
        return out.toBytes();
    }

    public static ResumePoint decode(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        long format = in.number();
        if (format != FORMAT) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    "The job's state was saved in format " + format + ", and this Samovar reads format " + FORMAT);
        }
        return point(in);
    }

    private static void write(ResumePoint point, Encoder out) {
        for (Map<String, Optional<String>> variables : List.of(point.variables(), point.topLevelVariables())) {
            out.list(
                    variables.entrySet(),
                    variable -> out.text(variable.getKey()).optional(variable.getValue(), out::text));
        }
        write(point.position(), out);
    }

    private static ResumePoint point(Decoder in) {
        return new ResumePoint(variables(in), variables(in), position(in));
    }

    private static Map<String, Optional<String>> variables(Decoder in) {
        return in.list(() -> Map.entry(in.text(), in.optional(in::text))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static void write(Position position, Encoder out) {
        out.list(position.workList(), pending -> {
            out.text(pending.entry()).number(pending.copy());
            ResultCodec.write(pending.previous(), out);
            out.optional(pending.flag(), out::flag);
        });
        out.optional(position.calls(), calls -> {
            out.text(calls.file()).list(calls.done(), done -> {
                ResultCodec.write(done.change(), out.number(done.times()));
                out.number(done.keptFiles()).flag(done.replacesRows());
            });
            out.optional(calls.inner(), inner -> write(inner, out));
        });
        out.list(position.branches(), branch -> {
            ResultCodec.write(branch.result(), out);
            out.optional(branch.position(), inner -> write(inner, out));
        });
    }

    private static Position position(Decoder in) {
        return new Position(
                in.list(() -> new Pending(in.text(), in.integer(), ResultCodec.read(in), in.optional(in::flag))),
                in.optional(() -> new Calls(
                        in.text(),
                        in.list(() -> new Return(in.number(), ResultCodec.read(in), in.integer(), in.flag())),
                        in.optional(() -> point(in)))),
                in.list(() -> new Branch(ResultCodec.read(in), in.optional(() -> position(in)))));
    }
}
