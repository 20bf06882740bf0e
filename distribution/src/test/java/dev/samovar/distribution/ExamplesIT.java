package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesIT {
    private static final Path EXAMPLES = Product.INSTALL.resolve("examples");

    @TempDir
    Path folder;

    private void run(String example, Object... options) throws Exception {
        Object[] arguments = Stream.concat(
                        Stream.of("run", EXAMPLES.resolve(example).resolve(example + ".kjb")), Stream.of(options))
                .toArray();
        Product product = new Product(folder)
                .with("SAMOVAR_PLUGINS", example.equals("plugins") ? EXAMPLES.resolve("plugins/drop-in") : "");
        Product.Ended ended = product.samovar(arguments);
        assertThat(ended.exitCode()).as(ended.output()).isZero();
    }

    private String checksumOf(String file, int records) throws Exception {
        byte[] bytes = Files.readAllBytes(folder.resolve(file));
        return "file,md5,records,bytes\n%s,%s,%d,%d\n"
                .formatted(
                        file,
                        HexFormat.of()
                                .formatHex(MessageDigest.getInstance("MD5").digest(bytes)),
                        records,
                        bytes.length);
    }

    @Test
    void dailyExport() throws Exception {
        run("daily-export", "-p", "DAY=20240229");

        assertThat(folder.resolve("out/orders_20240229.chk")).hasContent(checksumOf("out/orders_20240229.csv", 5));
    }

    @Test
    void dynamicSql() throws Exception {
        run("dynamic-sql");

        assertThat(folder.resolve("out/large_orders.csv"))
                .hasContent(
                        "ID,REGION,ITEM,AMOUNT\n3,north,Copper samovar,249.90\n2,south,Glass holder,31.00\n5,south,\"Green tea, 20 bags\",3.80\n");
    }

    @Test
    void parameterLoop() throws Exception {
        run("parameter-loop");

        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("orders_east.csv", "orders_north.csv", "orders_south.csv");
        assertThat(folder.resolve("out/orders_east.csv")).hasContent("ID,REGION,ITEM,AMOUNT\n4,east,Cherry jam,4.20\n");
    }

    @Test
    void rulesFromDatabase() throws Exception {
        run("rules-from-database");

        assertThat(Files.readAllLines(folder.resolve("out/categories.csv")))
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .containsExactly("category", "tea", "tableware", "tableware", "other", "tea");
    }

    @Test
    void plugins() throws Exception {
        run("plugins");

        assertThat(folder.resolve("out/customers.csv"))
                .hasContent("name,card\nAda,************3333\nBoris,************6666\n");
        assertThat(folder.resolve("out/customers.csv.chk")).hasContent(checksumOf("out/customers.csv", 2));
    }

    @Test
    void theGuideShowsTheCodeThatIsCompiled() throws IOException {
        List<String> blocks = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Product.INSTALL.resolve("docs/writing-plugins.md")))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(blocks)
                .satisfiesExactly(
                        step -> assertThat(EXAMPLES.resolve("plugins/drop-in/MaskText.java"))
                                .content()
                                .endsWith(step),
                        entry -> assertThat(EXAMPLES.resolve("plugins/drop-in/FreeSpace.java"))
                                .content()
                                .endsWith(entry),
                        test -> assertThat(Path.of("src/test/java/dev/samovar/examples/MaskTextTest.java"))
                                .content()
                                .endsWith(test));
    }

    @Test
    void theFirstStartLeavesAClassArchiveForTheNext() throws Exception {
        Product product = new Product(folder).with("SAMOVAR_CLASS_ARCHIVE", "Y");

        product.samovar("--version");
        product.awaitClassArchive();

        assertThat(product.with("OPT", "-Xlog:class+load").samovar("--version").output())
                .contains("cli.Main source: shared objects file");
        assertThat(product.with("OPT", "")
                        .samovar("run", Product.INSTALL.resolve("system/warm-up/warm-up.kjb"))
                        .errors())
                .isEmpty();
    }
}
