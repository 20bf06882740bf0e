package dev.samovar.kernel.server.carte;

import static dev.samovar.kernel.server.carte.CarteReply.ok;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.carte.CarteObjects.CarteObject;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.Origin;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.server.http.Route;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.runs.LiveRun;
import dev.samovar.kernel.server.runs.RunRequest;
import dev.samovar.kernel.server.runs.RunRequests;
import dev.samovar.kernel.server.runs.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Carte's HTTP API, under /kettle. */
public final class CarteRoutes {
    private final Runs runs;
    private final RunRequests checks;
    private final CarteRequests requests;
    private final CarteObjects objects;
    private final CarteStatus status;
    private final CarteSettings settings;
    private final Runnable shutDown;

    /** One call. Some services reply with XML whether or not the client has asked for it. */
    private record Exchange(Request request, Map<String, String> items, boolean asXml) {
        String item(String name) {
            return items.getOrDefault(name, "");
        }

        void reply(Element reply) {
            CarteReply.send(request, reply, asXml);
        }

        void fail(int status, String message) {
            request.context().status(status);
            reply(CarteReply.error(message));
        }
    }

    @FunctionalInterface
    private interface Service {
        void serve(Exchange exchange) throws IOException;
    }

    private enum Style {
        /** Items in the query or a form. A page, unless xml=Y. */
        PAGE_OR_XML,
        /** Items in the query or a form. */
        XML,
        /** Items in the query, and a file in the body, whatever its content type. */
        UPLOAD
    }

    public CarteRoutes(
            Runs runs,
            RunRequests checks,
            CarteRequests requests,
            CarteObjects objects,
            CarteSettings settings,
            Runnable shutDown) {
        this.runs = runs;
        this.checks = checks;
        this.requests = requests;
        this.objects = objects;
        this.status = new CarteStatus(runs, settings.logLines());
        this.settings = settings;
        this.shutDown = shutDown;
    }

    public void addTo(Routes routes) {
        add(
                routes,
                "status",
                Role.VIEWER,
                Style.PAGE_OR_XML,
                exchange -> exchange.reply(
                        CarteStatus.server(objects.list(FileKind.TRANSFORMATION), objects.list(FileKind.JOB))));
        for (FileKind kind : FileKind.values()) {
            String noun = kind == FileKind.JOB ? "Job" : "Trans";
            add(
                    routes,
                    CarteRequests.word(kind) + "Status",
                    Role.VIEWER,
                    Style.PAGE_OR_XML,
                    exchange -> status(kind, exchange));
            add(routes, "execute" + noun, Role.OPERATOR, Style.XML, exchange -> execute(kind, exchange));
            add(
                    routes,
                    "run" + noun,
                    Role.OPERATOR,
                    Style.XML,
                    exchange -> started(
                            submit(requests.inRepository(kind, exchange.items(), settings.repository()), exchange),
                            exchange));
            add(routes, "start" + noun, Role.OPERATOR, Style.PAGE_OR_XML, exchange -> start(kind, exchange));
            add(routes, "stop" + noun, Role.OPERATOR, Style.PAGE_OR_XML, exchange -> stop(kind, exchange));
            add(routes, "remove" + noun, Role.OPERATOR, Style.PAGE_OR_XML, exchange -> {
                objects.remove(find(kind, exchange, 400));
                exchange.reply(ok("", ""));
            });
            for (String verb : List.of("register", "add")) {
                add(routes, verb + noun, Role.ADMIN, Style.UPLOAD, exchange -> register(kind, exchange));
            }
        }
        for (String name : List.of("registerPackage", "addExport")) {
            add(routes, name, Role.ADMIN, Style.UPLOAD, this::registerPackage);
        }
        // Steps are initialised when the run starts, and there are no cluster sockets to release.
        for (String name : List.of("prepareExec", "cleanupTrans")) {
            add(
                    routes,
                    name,
                    Role.OPERATOR,
                    Style.PAGE_OR_XML,
                    exchange -> exchange.reply(
                            ok("", find(FileKind.TRANSFORMATION, exchange, 400).id())));
        }
        add(
                routes,
                "startExec",
                Role.OPERATOR,
                Style.PAGE_OR_XML,
                exchange -> start(FileKind.TRANSFORMATION, exchange));
        add(routes, "pauseTrans", Role.OPERATOR, Style.PAGE_OR_XML, this::pause);
        add(routes, "stopCarte", Role.ADMIN, Style.PAGE_OR_XML, exchange -> {
            exchange.reply(CarteReply.tag("request_accepted", true));
            shutDown.run();
        });
    }

    private static void add(Routes routes, String name, Role role, Style style, Service service) {
        for (String method : List.of("GET", "POST", "PUT")) {
            Route route = routes.add(method, "/kettle/" + name, role, "Carte's " + name)
                    .undescribed();
            if (role != Role.VIEWER) {
                route.changesState();
            }
            route.produces("text/xml", request -> serve(request, style, service));
        }
    }

    private static void serve(Request request, Style style, Service service) throws IOException {
        Map<String, String> items = style == Style.UPLOAD ? request.parameters() : request.parametersWithForm();
        Exchange exchange =
                new Exchange(request, items, style != Style.PAGE_OR_XML || "Y".equalsIgnoreCase(items.get("xml")));
        try {
            service.serve(exchange);
        } catch (Refusal e) {
            exchange.fail(e.status(), e.getMessage());
        } catch (SamovarException e) {
            // Kettle's client shows the message of a failed upload only if the status is 200.
            exchange.fail(style == Style.UPLOAD ? 200 : e.code() == ErrorCode.MISSING_FILE ? 404 : 500, e.getMessage());
        }
    }

    private static String label(FileKind kind) {
        return kind == FileKind.JOB ? "Job" : "Transformation";
    }

    /** By id or else by name, where the newest counts. Carte's services differ in their status for one that is missing. */
    private CarteObject find(FileKind kind, Exchange exchange, int statusIfMissing) {
        String name = exchange.item("name");
        String id = exchange.item("id");
        if (name.isEmpty() && id.isEmpty()) {
            throw Refusal.badRequest("Missing mandatory parameter name");
        }
        return (id.isEmpty() ? objects.named(kind, name).stream().findFirst() : objects.withId(kind, id))
                .orElseThrow(() -> new Refusal(
                        statusIfMissing,
                        "The specified " + label(kind).toLowerCase(Locale.ROOT) + " [" + (name.isEmpty() ? id : name)
                                + "] could not be found"));
    }

    private void status(FileKind kind, Exchange exchange) {
        if (kind == FileKind.JOB
                && exchange.item("id").isEmpty()
                && objects.named(kind, exchange.item("name")).size() > 1) {
            throw Refusal.conflict("Multiple jobs found with the same name. Please provide an Id");
        }
        CarteObject object = find(kind, exchange, kind == FileKind.JOB ? 404 : 200);
        if (exchange.item("sendResult").equalsIgnoreCase("Y")
                && object.run()
                        .map(RunSummary::outcome)
                        .filter(outcome -> outcome.resultRows() > 0)
                        .isPresent()) {
            throw new Refusal(
                    501,
                    "sendResult is not supported: the server does not return result rows. Send the calling job instead");
        }
        String from = exchange.item("from");
        exchange.reply(
                status.detailed(object, from.matches("\\d{1,18}") ? Long.parseLong(from) : 0, !exchange.asXml()));
    }

    private LiveRun submit(RunRequest request, Exchange exchange) {
        Identity caller = exchange.request().caller();
        return runs.submit(checks.check(request, caller), Origin.of(RunSummary.Trigger.CARTE, caller.name()));
    }

    private static void started(LiveRun run, Exchange exchange) {
        exchange.reply(
                ok(label(run.summary().kind()) + " started", run.summary().id()));
    }

    private void execute(FileKind kind, Exchange exchange) {
        LiveRun run = submit(requests.toExecute(kind, exchange.items()), exchange);
        if (kind == FileKind.JOB) {
            started(run, exchange);
            return;
        }
        exchange.request()
                .context()
                .future(() -> run.whenEnded()
                        .thenAccept(ended -> {
                            if (ended.status() != RunStatus.SUCCEEDED) {
                                exchange.fail(
                                        500,
                                        "Error executing the transformation: "
                                                + status.logText(runs.detail(ended.id()), 0));
                            }
                        })
                        .toCompletableFuture());
    }

    private void register(FileKind kind, Exchange exchange) throws IOException {
        CarteObject object = objects.register(
                requests.fromConfiguration(kind, exchange.request().bytes()), kind);
        exchange.reply(ok(
                label(kind) + " '" + object.name() + "' was added to " + (kind == FileKind.JOB ? "the list" : "Carte")
                        + " with id " + object.id(),
                object.id()));
    }

    private void registerPackage(Exchange exchange) throws IOException {
        FileKind kind = exchange.item("type").equalsIgnoreCase("job") ? FileKind.JOB : FileKind.TRANSFORMATION;
        exchange.reply(requests.fromPackage(
                exchange.request().bytes(),
                exchange.request().requiredQuery("load"),
                request -> ok(
                        FileAccess.url(Path.of(request.path())),
                        objects.register(request, kind).id())));
    }

    private void start(FileKind kind, Exchange exchange) {
        CarteObject object = find(kind, exchange, kind == FileKind.JOB ? 404 : 400);
        objects.start(object, exchange.request().caller());
        exchange.reply(ok(label(kind) + " [" + object.name() + "] was started.", object.id()));
    }

    private void stop(FileKind kind, Exchange exchange) {
        CarteObject object = find(kind, exchange, 400);
        object.run()
                .ifPresent(
                        run -> runs.stop(run.id(), exchange.request().caller().name()));
        exchange.reply(ok(label(kind) + " [" + object.name() + "] stop requested.", object.id()));
    }

    private void pause(Exchange exchange) {
        CarteObject object = find(FileKind.TRANSFORMATION, exchange, 400);
        RunSummary run =
                object.run().orElseThrow(() -> Refusal.conflict("[" + object.name() + "] has not been started"));
        boolean pause = run.status() != RunStatus.PAUSED;
        runs.setPaused(run.id(), pause);
        exchange.reply(ok(
                "Transformation [" + object.name() + "] : " + (pause ? "pause" : "resume") + " requested.",
                object.id()));
    }
}
