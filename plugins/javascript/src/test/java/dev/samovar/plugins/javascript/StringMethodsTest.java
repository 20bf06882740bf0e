package dev.samovar.plugins.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;

class StringMethodsTest {
    private static final String CALLS = """
            [s.replace(/\\s+/g, '_'), s.replace(/[^a-c\\]]/gi, ''), s.replace(/\\./, '--'), s.replace(/\\W+/, ''), s.replace(/./g, 'x'),
             s.replace(/a/g, '$&$&'), s.replace(/a+b/g, ''), s.replace(/é/gi, 'e'), s.replace(/^/g, '>'), s.replace('a', 'b'),
             s.substring(1, 4), s.substr(-2), s.slice(1), s.indexOf('b'), s.lastIndexOf('a'), s.charAt(2), s.charCodeAt(0), s.trim(),
             s.toUpperCase(), s.toLowerCase(), s.split(' '), s.match(/[ab]+/), s.search(/c/), s.startsWith('a'), s.endsWith('.'),
             ''.substring.call(12345, 1, 3), (s + 1).trim()].join('|')""";

    @Test
    void givesWhatPlainRhinoGives() {
        Random random = new Random(3);
        String alphabet = "aabBc]. \t\n\u00a0éÉ\ud83d";
        Rows texts = Rows.of("s:String");
        List<Object> expected = new ArrayList<>();
        try (Context plain = new ContextFactory().enterContext()) {
            Scriptable scope = plain.initStandardObjects();
            Script script = plain.compileString(CALLS, "plain", 1, null);
            for (int i = 0; i < 500; i++) {
                String text = random.ints(random.nextInt(12), 0, alphabet.length())
                        .mapToObj(at -> alphabet.substring(at, at + 1))
                        .collect(Collectors.joining());
                texts.add(text);
                scope.put("s", scope, text);
                expected.add(script.exec(plain, scope).toString());
            }
        }

        assertThat(Scripts.step("var r = " + CALLS, "r:String")
                        .input(texts)
                        .run()
                        .output()
                        .column("r"))
                .isEqualTo(expected);
    }

    @Test
    void notesTheLastMatchForAScriptThatReadsIt() {
        var outcome = Scripts.step("'a12'.replace(/\\d+/, ''); var r = RegExp.lastMatch;", "r:String")
                .input(Scripts.numbers(1))
                .run();

        assertThat(outcome.output().column("r")).containsExactly("12");
    }
}
