package dev.samovar.plugins.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReservoirSamplingTest {

    @Test
    void givesTheSameSampleForASeed() {
        Rows input = Rows.of("n:Integer");
        IntStream.range(0, 1000).forEach(input::add);
        var runner = StepRunner.of(ReservoirSampling.class)
                .settings("<reservoir_sampling><sample_size>5</sample_size><seed>7</seed></reservoir_sampling>")
                .input(input);
        List<Object> sample = runner.run().output().column("n");
        assertThat(sample).hasSize(5).doesNotHaveDuplicates().anyMatch(n -> (Long) n > 100);
        assertThat(runner.batchSize(3).run().output().column("n")).isEqualTo(sample);
    }
}
