package dev.samovar.plugins.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.JavaCompiler;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class EclipseCompilerTest {
    private static JavaCompiler.Compilation compile(Map<String, String> sources) {
        return new EclipseCompiler().compile(sources, EclipseCompilerTest.class.getClassLoader());
    }

    @Test
    void compilesModernSourcesAgainstEachOtherAndTheLoader() throws Exception {
        var compiled =
                compile(Map.of("a.Main", """
                package a;
                import dev.samovar.api.data.*;
                public class Main implements java.util.function.Supplier<String> {
                    public String get() {
                        var pair = new b.Pair(ValueType.DATE.label(), 2);
                        java.util.function.IntFunction<String> word = n -> switch (n) { case 2 -> "two"; default -> "?"; };
                        return pair.name() + word.apply(pair.count());
                    }
                }""", "b.Pair", "package b; public record Pair(String name, int count) {}"));

        assertThat(compiled.problems()).isEmpty();
        ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) {
                byte[] bytes = compiled.classes().get(name);
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        Supplier<?> main =
                (Supplier<?>) loader.loadClass("a.Main").getConstructor().newInstance();
        assertThat(main.get()).isEqualTo("Datetwo");
    }

    @Test
    void reportsEachErrorWithItsLineAndAnyMissingClass() {
        var compiled = compile(Map.of("a.Bad", "package a;\nimport com.acme.Tool;\nclass Bad {\n int x = \"1\";\n}"));

        assertThat(compiled.classes()).isEmpty();
        assertThat(compiled.problems())
                .map(problem -> problem.className() + ":" + problem.line() + ":" + problem.missingClass())
                .containsExactly("a.Bad:2:com.acme.Tool", "a.Bad:4:");
    }
}
