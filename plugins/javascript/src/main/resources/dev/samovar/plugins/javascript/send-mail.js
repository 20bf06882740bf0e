// This is a script so that it uses the JavaMail that users' own code sees, and loads none of it until it is called.
(function sendMail(server, from, recipients, subject, text) {
  if (arguments.length != 5) throw new Error("sendMail takes 5 arguments, not " + arguments.length);
  var mail = Packages.javax.mail;
  var address = /^([^:]*):(\d+)$/.exec(server) || [server, server, "25"];
  var settings = new java.util.Properties();
  settings.setProperty("mail.smtp.host", address[1]);
  settings.setProperty("mail.smtp.port", address[2]);
  settings.setProperty("mail.smtp.connectiontimeout", "60000");
  settings.setProperty("mail.smtp.timeout", "60000");
  var message = new mail.internet.MimeMessage(mail.Session.getInstance(settings));
  message.setFrom(new mail.internet.InternetAddress(String(from)));
  message.setRecipients(mail.Message.RecipientType.TO, mail.internet.InternetAddress.parse(String(recipients)));
  message.setSubject(String(subject), "UTF-8");
  message.setText(String(text), "UTF-8");
  mail.Transport.send(message);
});
