package dev.samovar.plugins.jobs.control;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.EntryRunner;
import org.junit.jupiter.api.Test;

class MessagesTest {
    @Test
    void abortLogsFailsAndEndsTheJob() {
        var outcome = EntryRunner.of(AbortJob.class)
                .settings(tags("message", "no ${WHAT}"))
                .variable("WHAT", "tea")
                .run();

        assertThat(outcome.log()).containsExactly("no tea");
        assertThat(outcome.endedJob()).isTrue();
        assertThat(outcome.result().errors()).isOne();
    }

    @Test
    void aLoggedMessageKeepsEarlierErrors() {
        var outcome = EntryRunner.of(WriteToLog.class)
                .settings(tags("logmessage", "hello"))
                .previousResult(Result.EMPTY.failed())
                .run();

        assertThat(outcome.log()).containsExactly("hello");
        assertThat(outcome.result().success()).isTrue();
        assertThat(outcome.result().errors()).isOne();
    }

    @Test
    void aMessageBelowTheLevelIsNotLogged() {
        assertThat(EntryRunner.of(WriteToLog.class)
                        .settings(tags("logmessage", "hello", "loglevel", "Debug"))
                        .run()
                        .log())
                .isEmpty();
    }

    @Test
    void aMessageBoxGoesToTheLog() {
        assertThat(EntryRunner.of(MessageBox.class)
                        .settings(tags("titremessage", "Note", "bodymessage", "done"))
                        .run()
                        .log())
                .containsExactly("Note: done");
    }
}
