package dev.samovar.plugins.mail;

import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.RowText;

/** Who a message is from and to, and what it says. The job entry has the values here, and the step the names of fields. */
record Envelope(
        @Setting(value = "server", expand = Expand.VARIABLES)
        String server,

        @Setting(value = "port", expand = Expand.VARIABLES) String port,

        @Setting(value = "auth_user", expand = Expand.VARIABLES)
        String user,

        @Setting(value = "auth_password", expand = Expand.PASSWORD)
        String password,

        @Setting(value = "replyto", expand = Expand.VARIABLES, help = "The sender's address.")
        String sender,

        @Setting(value = "replytoname", expand = Expand.VARIABLES)
        String senderName,

        @Setting(
                value = "destination",
                expand = Expand.VARIABLES,
                help = "Addresses, with spaces, commas or semicolons between them.")
        String to,

        @Setting(value = "destinationCc", expand = Expand.VARIABLES)
        String cc,

        @Setting(value = "destinationBCc", expand = Expand.VARIABLES)
        String bcc,

        @Setting(value = "replyToAddresses", expand = Expand.VARIABLES)
        String replyTo,

        @Setting(value = "subject", expand = Expand.VARIABLES)
        String subject,

        @Setting(value = "comment", expand = Expand.VARIABLES)
        String comment,

        @Setting(value = "contact_person", expand = Expand.VARIABLES)
        String contact,

        @Setting(value = "contact_phone", expand = Expand.VARIABLES)
        String phone) {

    /** The values of the fields that this one names. */
    Envelope of(RowText row, boolean logsIn, Variables variables) {
        return new Envelope(
                row.optional(server),
                // An Integer's mask may pad it or group its digits.
                row.optional(port).replaceAll("[ ,.]", ""),
                logsIn ? row.optional(user) : "",
                logsIn ? Passwords.reveal(row.optional(password), variables) : "",
                row.optional(sender),
                row.optional(senderName),
                row.optional(to),
                row.optional(cc),
                row.optional(bcc),
                row.optional(replyTo),
                row.optional(subject),
                row.optional(comment),
                row.optional(contact),
                row.optional(phone));
    }
}
