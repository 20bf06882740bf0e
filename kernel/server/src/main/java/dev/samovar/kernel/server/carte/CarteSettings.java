package dev.samovar.kernel.server.carte;

import java.time.Duration;
import java.util.Optional;

/**
 * @param logLines the most lines in one status reply
 * @param timeout how long Carte's clients see a run after its end, and a file that they have not started
 * @param repository the name of the file repository for runJob and runTrans; without one, that is the workspace
 */
public record CarteSettings(int logLines, Duration timeout, Optional<String> repository) {
    public static final CarteSettings DEFAULT = new CarteSettings(5000, Duration.ofDays(1), Optional.empty());
}
