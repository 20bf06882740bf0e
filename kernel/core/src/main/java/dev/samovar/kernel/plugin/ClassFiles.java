package dev.samovar.kernel.plugin;

import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Extension;
import dev.samovar.api.step.Step;
import dev.samovar.kernel.catalog.PluginInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads class files without loading them. */
final class ClassFiles {
    private static final String API = "dev/samovar/api/";
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final Map<String, String> POINTS = Map.of(
            Type.getDescriptor(Step.class), Step.POINT,
            Type.getDescriptor(JobEntry.class), JobEntry.POINT,
            Type.getDescriptor(Extension.class), "");

    private ClassFiles() {}

    /** What the class's annotations register it as. */
    static List<PluginInfo.Provided> extensions(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        List<Registration> found = new ArrayList<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                        String point = POINTS.get(descriptor);
                        if (point == null) {
                            return null;
                        }
                        found.add(new Registration(point));
                        return found.get(found.size() - 1);
                    }
                },
                ClassReader.SKIP_CODE);
        String className = reader.getClassName().replace('/', '.');
        return found.stream()
                .map(registration -> new PluginInfo.Provided(registration.point, registration.ids, className))
                .toList();
    }

    private static final class Registration extends AnnotationVisitor {
        private final List<String> ids = new ArrayList<>();
        private String point;

        Registration(String point) {
            super(Opcodes.ASM9);
            this.point = point;
        }

        @Override
        public void visit(@Nullable String name, Object value) {
            if (name == null) {
                ids.add(value.toString());
            } else if (name.equals("point")) {
                point = value.toString();
            }
        }

        @Override
        public AnnotationVisitor visitArray(String name) {
            return this;
        }
    }

    /** The classes outside the JDK that the class names, and the plugin API's methods that it calls. */
    static List<String> references(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        char[] buffer = new char[reader.getMaxStringLength()];
        List<String> references = new ArrayList<>();
        for (int item = 1; item < reader.getItemCount(); item++) {
            int at = reader.getItem(item);
            int tag = at == 0 ? 0 : reader.readByte(at - 1);
            if (tag == CLASS) {
                String name = reader.readUTF8(at, buffer);
                if (!name.startsWith("[") && !name.startsWith("java/")) {
                    references.add(name.replace('/', '.'));
                }
            } else if ((tag == METHOD || tag == INTERFACE_METHOD)
                    && reader.readClass(at, buffer).startsWith(API)) {
                int member = reader.getItem(reader.readUnsignedShort(at + 2));
                references.add(reader.readClass(at, buffer).replace('/', '.') + " " + reader.readUTF8(member, buffer)
                        + " " + reader.readUTF8(member + 2, buffer));
            }
        }
        return references;
    }
}
