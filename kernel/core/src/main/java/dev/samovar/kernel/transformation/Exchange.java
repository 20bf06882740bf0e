package dev.samovar.kernel.transformation;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The lock that all hops of one transformation share, and the knowledge of who waits for whom. Rows move in batches,
 * so one lock is cheap, and it lets a task see that its wait could never end.
 */
final class Exchange {
    final ReentrantLock lock = new ReentrantLock();
    private final List<Party> parties = new ArrayList<>();

    /** One wait, which any one of {@code others} can end. */
    private record Wait(List<Party> others, boolean forRoom, String description) {}

    /** One task: a step copy, with the steps that are fused to it. All fields are guarded by the lock. */
    final class Party {
        private final String name;
        private final Condition changed = lock.newCondition();
        private final List<Wait> waits = new ArrayList<>();
        private boolean cancelled;

        private Party(String name) {
            this.name = name;
        }

        /** Something that it may be waiting for has happened. Until it waits again, it counts as running. */
        void wake() {
            waits.clear();
            changed.signalAll();
        }

        void cancel() {
            lock.lock();
            try {
                cancelled = true;
                wake();
            } finally {
                lock.unlock();
            }
        }

        /** Waits for rows, or for a step to finish. It may return early, so the caller loops. */
        void awaitAny(List<Party> others, String description) {
            Wait wait = new Wait(others, false, description);
            waits.add(wait);
            Set<Party> stuck = stuckWith();
            List<Party> heldBack = stuck.stream()
                    .filter(party -> party.waits.stream().anyMatch(Wait::forRoom))
                    .toList();
            if (!stuck.isEmpty() && heldBack.isEmpty()) {
                String circle = String.join("; ", describeWaits(stuck));
                forget(wait);
                throw new SamovarException(ErrorCode.INVALID_SETTING, "These steps wait for each other: " + circle);
            }
            // They will see that they must overflow their hops.
            heldBack.forEach(Party::wake);
            await(wait);
        }

        /** Waits for room on a hop. Returns false at once if that would be a deadlock. */
        boolean awaitRoom(Party consumer) {
            Wait wait = new Wait(List.of(consumer), true, "room on its hop to " + consumer.name);
            waits.add(wait);
            if (!stuckWith().isEmpty()) {
                forget(wait);
                return false;
            }
            await(wait);
            return true;
        }

        @SuppressWarnings("WaitNotInLoop") // The loops are in the callers, which know what they wait for.
        private void await(Wait wait) {
            try {
                if (cancelled) {
                    throw new RunStopped();
                }
                changed.await();
            } catch (InterruptedException e) {
                throw new RunStopped();
            } finally {
                forget(wait);
            }
        }

        @SuppressWarnings("ReferenceEquality") // Two threads of one task may have equal waits.
        private void forget(Wait wait) {
            waits.removeIf(other -> other == wait);
        }

        /** This task and all that could end its wait, directly or not, if all of them are waiting. Otherwise none. */
        private Set<Party> stuckWith() {
            Set<Party> seen = new LinkedHashSet<>(List.of(this));
            Deque<Party> open = new ArrayDeque<>(seen);
            while (!open.isEmpty()) {
                Party party = open.pop();
                if (party.waits.isEmpty()) {
                    return Set.of();
                }
                // A task that waits on several threads may need all of them, so only its latest wait is followed.
                for (Party other : party.waits.get(party.waits.size() - 1).others()) {
                    if (seen.add(other)) {
                        open.push(other);
                    }
                }
            }
            return seen;
        }

        String name() {
            return name;
        }
    }

    Party newParty(String name) {
        Party party = new Party(name);
        parties.add(party);
        return party;
    }

    /** Who waits for what, for the log of a run that makes no progress. */
    List<String> describeWaits() {
        lock.lock();
        try {
            return describeWaits(parties);
        } finally {
            lock.unlock();
        }
    }

    private static List<String> describeWaits(Collection<Party> waiting) {
        List<String> lines = new ArrayList<>();
        waiting.forEach(
                party -> party.waits.forEach(wait -> lines.add(party.name + " waits for " + wait.description())));
        return lines;
    }
}
