package dev.samovar.plugins.transfers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.RowStep;
import dev.samovar.library.files.store.Locations;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

@Step(id = "SSH", summary = "Runs a command on a server, once or for each row, and adds what it prints.")
public record SshCommand(
        @Setting(".") SshServer server,

        @Setting(value = "command", expand = Expand.VARIABLES)
        String command,

        @Setting("dynamicCommandField") boolean commandInField,
        @Setting("commandfieldname") String commandField,

        @Setting(
                value = "stdOutFieldName",
                expand = Expand.VARIABLES,
                help = "Gets the standard output, and then the error output.")
        String outputField,

        @Setting(
                value = "stdErrFieldName",
                expand = Expand.VARIABLES,
                help = "Tells whether there was any error output.")
        String errorField,

        @Setting(value = "timeOut", expand = Expand.VARIABLES, help = "In seconds for which the server may not answer.")
        long timeout)
        implements RowStep {

    private static final int MAX_OUTPUT = 32 << 20;

    @Override
    public String errorCode() {
        return "SSH001";
    }

    @Override
    public boolean ignoresInput() {
        return !commandInField;
    }

    @Override
    public List<Field> addedFields() {
        Field output = Field.of(outputField, ValueType.STRING);
        return errorField.isEmpty() ? List.of(output) : List.of(output, Field.of(errorField, ValueType.BOOLEAN));
    }

    @Override
    public Action start(StepContext context) {
        Session session = server.sessions(1000 * timeout, context).get();
        context.own((AutoCloseable) session::disconnect);
        return row -> run(session, commandInField ? row.required(commandField) : command, context);
    }

    private List<?> run(Session session, String line, StepContext context) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status;
        try {
            ChannelExec channel = (ChannelExec) session.openChannel("exec");
            channel.setCommand(line.getBytes(UTF_8));
            channel.setInputStream(InputStream.nullInputStream());
            channel.setOutputStream(output);
            channel.setErrStream(errors);
            try {
                channel.connect(30_000);
                while (!channel.isClosed()) {
                    context.sleep(Duration.ofMillis(5));
                    if (output.size() + errors.size() > MAX_OUTPUT) {
                        throw new SamovarException(
                                ErrorCode.LIMIT, "The command prints more than " + (MAX_OUTPUT >> 20) + " MB");
                    }
                }
                status = channel.getExitStatus();
            } finally {
                channel.disconnect();
            }
        } catch (JSchException e) {
            throw Locations.failure("run the command on " + server.host(), e);
        }
        if (status < 0 && !session.isConnected()) {
            throw new SamovarException(
                    ErrorCode.IO, "The connection to " + server.host() + " broke off while the command ran");
        }
        if (status > 0) {
            context.log().basic("The command has ended with the status " + status);
        }
        String text = lines(output) + lines(errors);
        return errorField.isEmpty() ? List.of(text) : List.of(text, errors.size() > 0);
    }

    private static String lines(ByteArrayOutputStream printed) {
        return printed.toString(UTF_8).lines().map(line -> line + "\n").collect(Collectors.joining());
    }
}
