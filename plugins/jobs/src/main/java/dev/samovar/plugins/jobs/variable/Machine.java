package dev.samovar.plugins.jobs.variable;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import javax.management.JMException;

/** Facts about the computer. They are slow to learn, so only a step that wants one loads this class. */
final class Machine {
    private Machine() {}

    static String realHostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            throw SamovarException.io("find the name of this machine", e);
        }
    }

    static String address() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
                    .map(InetAddress::getHostAddress)
                    .findFirst()
                    .orElse("127.0.0.1");
        } catch (IOException e) {
            throw SamovarException.io("list the network interfaces", e);
        }
    }

    /** An attribute of the JVM's operating system bean, such as "FreeSwapSpaceSize". */
    static long measure(String attribute) {
        try {
            return (Long) ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(ManagementFactory.getOperatingSystemMXBean().getObjectName(), attribute);
        } catch (JMException e) {
            throw new SamovarException(ErrorCode.IO, "This JVM does not report its " + attribute, e);
        }
    }
}
