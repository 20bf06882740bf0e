package dev.samovar.kernel.run;

/** Runs a launch to its end: {@code (launch, engine) -> kernel.start(launch, engine).await()}. */
@FunctionalInterface
public interface Runner {
    Outcome run(Launch launch, Engine engine);
}
