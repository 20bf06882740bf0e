package dev.samovar.kernel.server.api;

import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.runs.RunRequests;
import dev.samovar.kernel.server.runs.Runs;
import dev.samovar.kernel.server.schedules.Schedule;
import dev.samovar.kernel.server.schedules.Scheduler;
import dev.samovar.kernel.server.schedules.Scheduler.ScheduleStatus;
import dev.samovar.kernel.server.workspace.Workspace;

public final class ScheduleRoutes {
    private final Scheduler scheduler;
    private final Runs runs;
    private final RunRequests requests;
    private final Workspace workspace;

    public ScheduleRoutes(Scheduler scheduler, Runs runs, RunRequests requests, Workspace workspace) {
        this.scheduler = scheduler;
        this.runs = runs;
        this.requests = requests;
        this.workspace = workspace;
    }

    public void addTo(Routes routes) {
        routes.get("/api/schedules", Role.VIEWER, "List the schedules")
                .returns(ScheduleStatus[].class, request -> scheduler.list().toArray(ScheduleStatus[]::new));
        routes.get("/api/schedules/{name}", Role.VIEWER, "One schedule")
                .returns(ScheduleStatus.class, request -> scheduler.status(request.path("name")));
        routes.put("/api/schedules/{name}", Role.ADMIN, "Add or replace a schedule. A masked parameter keeps its value")
                .body(Schedule.class)
                .returns(ScheduleStatus.class, request -> {
                    Schedule schedule = request.body(Schedule.class);
                    requests.check(schedule.toRequest(workspace), request.caller());
                    return scheduler.put(
                            request.path("name"), schedule, request.caller().name());
                });
        routes.delete("/api/schedules/{name}", Role.ADMIN, "Remove a schedule")
                .does(request -> scheduler.remove(request.path("name")));
        routes.post("/api/schedules/{name}/runs", Role.OPERATOR, "Start a schedule's run now")
                .status(201)
                .returns(
                        RunSummary.class,
                        request -> runs.summary(scheduler.runNow(
                                request.path("name"), request.caller().name())));
    }
}
