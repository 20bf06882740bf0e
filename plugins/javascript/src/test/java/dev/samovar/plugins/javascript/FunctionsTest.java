package dev.samovar.plugins.javascript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
    @TempDir
    Path folder;

    private Object valueOf(String expression) {
        return Scripts.step("var r = '' + (" + expression + ");", "r:String")
                .folder(folder)
                .variable("CITY", "Oslo")
                .input(Rows.of("when:Date").add(Date.from(Instant.parse("2024-02-29T13:05:09Z"))))
                .run()
                .output()
                .column("r")
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            lpad('a', 'xy', 4) + rpad(7, '.', 3) + fillString('-', 2) -> xyxya7..--
            initCap("o'NEIL a_b") + upper(null) + initCap(null) -> O'Neil A_bnullnull
            substr('abcdef', 2, 50) + indexOf('abab', 'a', 1) -> cdef2
            replace('a b', '\\\\s', '_', 'a', '$0$0') -> aa_b
            str2RegExp('A-1', '(.)-(.)')[1] + isRegExp('a', 'b', 'a') -> 12
            escapeXml('<é') + escapeHtml('é') + escapeSQL("'") -> &lt;&#233;&eacute;''
            protectXMLCDATA('a]]>b') -> <![CDATA[a]]]]><![CDATA[>b]]>
            [LuhnCheck('79927398713'), LuhnCheck('79927398714'), isEmpty(null), isNum('x')] -> true,false,true,false
            [decode(1 + 1, 1, 'a', 2, 'b'), decode('z', 'a', 1, 'else'), decode('z', 'a', 1)] -> b,else,z
            [abs(null), trunc(-2.5), str2num('1.234,5', '#,##0.0', 'de')] -> NaN,-3,1234.5
            num2str(0.125, '0.00') + ' ' + num2str(1234.5) -> 0.12 1,234.5
            [year(when), month(when), quarter(when), week(when), getDayNumber(when, 'w')] -> 2024,1,1,9,5
            date2str(when) -> 2/29/24 1:05 PM
            date2str(when, 'd MMMM HH:mm', 'fr', 'CET') -> 29 février 14:05
            date2str(dateAdd(when, 'wd', 3), 'EEE d') + date2str(dateAdd(when, 'wd', -4), ' EEE d') -> Tue 5 Fri 23
            [dateDiff(when, dateAdd(when, 'd', 10), 'wd'), dateDiff(when, new Date(2023, 11, 31), 'm')] -> 6,-2
            date2str(truncDate(when, 5), 'yyyy-MM-dd HH:mm') -> 2024-01-01 00:00
            date2str(getFiscalDate(when, '01.02.'), 'yyyy-MM-dd') -> 2025-01-29
            getVariable('CITY', '') + getVariable('NONE', '?') + getProcessCount('r') -> Oslo?1
            setEnvironmentVar('A', 'b'), getEnvironmentVar('A') -> b
            """)
    void computes(String expression, String expected) {
        assertThat(valueOf(expression)).isEqualTo(expected);
    }

    @Test
    void findsYearAndMonthAsACalendarDoes() {
        Random random = new Random(7);
        Rows dates = Rows.of("d:Date");
        List<Object> expected = new ArrayList<>();
        Calendar calendar = new GregorianCalendar();
        for (int i = 0; i < 500; i++) {
            calendar.setTimeInMillis(random.nextLong(-30_000_000_000_000L, 30_000_000_000_000L));
            dates.add(calendar.getTime());
            expected.add(calendar.get(Calendar.YEAR) * 100L + calendar.get(Calendar.MONTH));
        }

        assertThat(Scripts.step("var r = year(d) * 100 + month(d);", "r:Integer")
                        .input(dates)
                        .run()
                        .output()
                        .column("r"))
                .isEqualTo(expected);
    }

    @Test
    void worksWithFiles() {
        Object answer = valueOf("""
                appendToFile('a.txt', 'one'), appendToFile('a.txt', 'two'), copyFile('a.txt', 'sub/b.csv', false),
                touch('c'), moveFile('a.txt', 'c', false), deleteFile('c'),
                [loadFileContent('sub/b.csv'), getFileSize('a.txt'), getFileExtension('sub/b.csv'), fileExists('c'), isFolder('sub')]""");

        assertThat(answer).isEqualTo("onetwo,6,csv,false,true");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            upper('a', 'b') -> upper takes 1 argument, not 2
            dateAdd(when, 'days', 1) -> The unit 'days'
            str2date('soon', 'yyyy') -> 'soon' is not a date of the form yyyy
            lpad('a', '', 3) -> is empty
            appendToFile('a.txt', '€') -> ISO-8859-1
            loadFileContent('absent.txt') -> absent.txt
            """)
    void explainsBadArguments(String expression, String message) {
        assertThatThrownBy(() -> valueOf(expression)).hasMessageContainingAll("Main, line 1, row 1", message);
    }
}
