package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Outputs;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

@Step(id = "Validator", summary = "Rejects the rows that break rules on nulls, lengths, ranges, lists and patterns.")
public record Validator(
        @Setting(
                value = "validate_all",
                inject = "VALIDATE_ALL",
                help = "Reports every broken rule of a row, not only the first.")
        boolean reportsAll,

        @Setting(value = "concat_errors", inject = "CONCATENATE_ERRORS", help = "Reports them in one row.")
        boolean joins,

        @Setting(value = "concat_separator", inject = "CONCATENATION_SEPARATOR")
        String separator,

        @Setting(value = "validator_field", inject = "VALIDATIONS")
        List<Validation> validations)
        implements Passing {

    @Override
    public List<String> infoSteps() {
        return validations.stream()
                .filter(Validation::readsAllowed)
                .map(Validation::allowedStep)
                .distinct()
                .toList();
    }

    @Override
    public Split split() {
        return infoSteps().isEmpty() ? Split.BY_ROWS : Split.NONE;
    }

    @Override
    public void run(StepContext context) {
        Map<String, List<Batch>> lists = new HashMap<>();
        for (String step : infoSteps()) {
            List<Batch> batches = new ArrayList<>();
            context.input(step).forEach(batch -> batches.add(batch.compact()));
            lists.put(step, batches);
        }
        List<FieldCheck> checks = null;
        for (Batch batch : context.input()) {
            if (checks == null) {
                checks = validations.stream()
                        .map(rule -> new FieldCheck(
                                rule,
                                batch.schema(),
                                lists.getOrDefault(rule.allowedStep(), List.of()),
                                context.conversions()))
                        .toList();
            }
            validate(batch, checks, context.outputs());
        }
    }

    private void validate(Batch batch, List<FieldCheck> checks, Outputs outputs) {
        Map<Integer, List<Rejection>> byRow = new LinkedHashMap<>();
        boolean[] faulty = new boolean[batch.size()];
        List<Rejection> faults = new ArrayList<>();
        int end = 0;
        for (; end < batch.size() && (byRow.isEmpty() || outputs.handlesErrors()); end++) {
            for (int i = 0; i < checks.size() && (reportsAll || faults.isEmpty()); i++) {
                checks.get(i).check(batch, end, faults);
            }
            if (!faults.isEmpty()) {
                faulty[end] = true;
                byRow.put(end, report(faults));
                faults.clear();
            }
        }
        outputs.emit(batch.slice(0, end).filter(row -> !faulty[row]));
        byRow.forEach((row, reports) -> reports.forEach(report -> outputs.reject(batch, row, report)));
    }

    private List<Rejection> report(List<Rejection> faults) {
        if (!reportsAll) {
            return List.of(faults.get(0));
        }
        if (!joins) {
            return List.copyOf(faults);
        }
        return List.of(new Rejection(
                join(faults, Rejection::code),
                join(faults, Rejection::field),
                join(faults, Rejection::message),
                faults.size()));
    }

    private String join(List<Rejection> faults, Function<Rejection, String> part) {
        return faults.stream().map(part).collect(Collectors.joining(separator));
    }
}
