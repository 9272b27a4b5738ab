package hvx.sim.debug;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hvx.sim.memory.Fault;
import hvx.sim.memory.LittleEndian;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Answers a debugger by the GDB remote protocol. The guest is one process, and the thread at work its one thread. */
public final class GdbServer implements Controller {
    private static final String OK = "OK";
    private static final String UNKNOWN = "";
    // The errors are errno's EPERM, EFAULT and EINVAL.
    private static final String IN_THE_PAST = "E01";
    private static final String UNMAPPED = "E0e";
    private static final String MALFORMED = "E16";

    // Signals, as GDB numbers them.
    private static final int SIGINT = 2;
    private static final int SIGTRAP = 5;
    private static final int SIGXCPU = 24;
    private static final int STATUS_OF_SIGNALS = 128;

    private static final HexFormat HEX = HexFormat.of();
    private static final String DESCRIPTION = "qXfer:features:read:target.xml:";
    private static final String SYSTEM = "triple:" + hex("hexagon-unknown-elf") + ";endian:little;ptrsize:4;";

    /** The answers that never change, by the start of a request up to its first colon. */
    private static final Map<String, String> FIXED = Map.of(
            "qSupported",
            "PacketSize=%x;qXfer:features:read+;QStartNoAckMode+;swbreak+;hwbreak+;vContSupported+;ReverseStep+;ReverseContinue+"
                    .formatted(GdbConnection.MAX_PACKET),
            "qHostInfo",
            SYSTEM + "watchpoint_exceptions_received:after;",
            "qProcessInfo",
            "pid:1;" + SYSTEM,
            "qAttached",
            "0",
            "qC",
            "QC1",
            "qfThreadInfo",
            "m1",
            "qsThreadInfo",
            "l",
            "vCont?",
            "vCont;c;C;s;S");

    private final Debuggee debuggee;
    private final Memory memory;
    private final GdbRegisters registers;
    private final GdbConnection connection;
    private String lastStop = UNKNOWN;
    private boolean isRunning;
    /** Whether the run was last resumed with a signal, or let go. After a fault, either ends it. */
    private boolean passesSignal;

    private boolean knowsBreakReason;

    private GdbServer(Debuggee debuggee, GdbConnection connection) {
        this.debuggee = debuggee;
        this.memory = debuggee.machine().memory();
        this.registers = new GdbRegisters(debuggee.machine().registers());
        this.connection = connection;
    }

    public static void attach(Debuggee debuggee, InputStream requests, OutputStream replies) {
        debuggee.attachWithHistory(new GdbServer(debuggee, new GdbConnection(requests, replies)));
    }

    @Override
    public void stopped(Stop stop) {
        hold(replyTo(stop));
    }

    @Override
    public boolean faulted(Fault fault) {
        int status = fault.kind().exitStatus();
        int signal = status > STATUS_OF_SIGNALS ? status - STATUS_OF_SIGNALS : SIGXCPU;
        hold(stopReply(signal, "description:" + hex(String.valueOf(fault.getMessage())) + ";"));
        if (passesSignal) {
            sendLast("X%02x".formatted(signal));
        }
        return !passesSignal;
    }

    @Override
    public void exited(int status) {
        sendLast("W%02x".formatted(status & 0xff));
    }

    private void sendLast(String reply) {
        debuggee.detach();
        try {
            connection.send(reply);
        } catch (IOException ignored) {
            // The run has ended, so a debugger that has left misses nothing.
        }
    }

    @Override
    public boolean interrupts() {
        try {
            return connection.isInterrupted();
        } catch (IOException failure) {
            throw lost(failure);
        }
    }

    /** Answers requests until one lets the run go on. */
    private void hold(String reply) {
        lastStop = reply;
        try {
            if (isRunning) {
                connection.send(reply);
            }
            isRunning = false;
            while (!isRunning) {
                String answer = answerSafely(connection.receive());
                if (!isRunning) {
                    connection.send(answer);
                }
            }
        } catch (IOException failure) {
            throw lost(failure);
        }
    }

    private Fault lost(IOException failure) {
        return kill("the debugger is lost: " + failure.getMessage());
    }

    private Fault kill(String why) {
        debuggee.detach();
        return new Fault(Fault.Kind.KILLED, why);
    }

    private String answerSafely(String request) throws IOException {
        try {
            return request.isEmpty() ? UNKNOWN : answer(request, request.substring(1));
        } catch (IllegalArgumentException malformed) {
            return MALFORMED;
        }
    }

    private String answer(String request, String rest) throws IOException {
        return switch (request.charAt(0)) {
            case '?' -> lastStop;
            case 'H', 'T' -> OK;
            case 'g' ->
                IntStream.range(0, registers.count()).mapToObj(this::register).collect(joining());
            case 'G' -> writeRegisters(0, registers.count(), rest);
            case 'p' -> register(number(rest));
            case 'P' -> writeRegisters(number(fields(rest, "=", 2)[0]), 1, fields(rest, "=", 2)[1]);
            case 'm' -> readMemory(fields(rest, ",", 2));
            case 'M' -> writeMemory(fields(rest, "[,:]", 3), HEX::parseHex);
            case 'X' -> writeMemory(fields(rest, "[,:]", 3), GdbConnection::unescape);
            case 'Z', 'z' -> setPoint(request.charAt(0) == 'Z', fields(rest.split(";", -1)[0], ",", 3));
            case 'c', 'C', 's', 'S' -> resumeAt(request);
            case 'b' -> rest.equals("s") || rest.equals("c") ? resume(rest.equals("s"), true) : UNKNOWN;
            case 'D' -> detach();
            case 'k' -> {
                sendLast("X09");
                throw kill("killed by the debugger");
            }
            default -> query(request);
        };
    }

    private String query(String request) throws IOException {
        if (request.startsWith("vCont;")) {
            // There is one thread, so the first action is its own.
            return resumeAt(request.split("[;:]", -1)[1]);
        } else if (request.startsWith("vKill")) {
            connection.send(OK);
            throw kill("killed by the debugger");
        } else if (request.equals("QStartNoAckMode")) {
            connection.stopAcknowledging();
            return OK;
        } else if (request.startsWith(DESCRIPTION)) {
            String[] part = fields(request.substring(DESCRIPTION.length()), ",", 2);
            String xml = registers.description();
            int start = (int) Math.min(xml.length(), Integer.toUnsignedLong(number(part[0])));
            int end = (int) Math.min(xml.length(), start + Integer.toUnsignedLong(number(part[1])));
            return (end == xml.length() ? "l" : "m") + xml.substring(start, end);
        }
        knowsBreakReason |= request.startsWith("qSupported") && request.contains("swbreak+");
        return FIXED.getOrDefault(request.split(":", -1)[0], UNKNOWN);
    }

    private String detach() throws IOException {
        connection.send(OK);
        debuggee.detach();
        isRunning = true;
        passesSignal = true;
        return OK;
    }

    /** {@code c[address]} or {@code Csignal[;address]}, and the same with {@code s}. */
    private String resumeAt(String action) {
        Matcher parts = Pattern.compile("(?:[cs]|[CS](\\p{XDigit}{2});?)(\\p{XDigit}+)?")
                .matcher(action);
        if (!parts.matches()) {
            return MALFORMED;
        } else if (parts.group(2) != null
                && !debuggee.edit(() ->
                        registers.write(GdbRegisters.PC, LittleEndian.of(number(parts.group(2)), Integer.BYTES)))) {
            return IN_THE_PAST;
        }
        passesSignal = parts.group(1) != null && number(parts.group(1)) != 0;
        return resume(Character.toLowerCase(action.charAt(0)) == 's', false);
    }

    private String resume(boolean steps, boolean backwards) {
        Optional<Stop> stop = debuggee.resume(steps, backwards);
        isRunning = stop.isEmpty();
        stop.ifPresent(found -> lastStop = replyTo(found));
        return lastStop;
    }

    private String replyTo(Stop stop) {
        String address = Integer.toHexString(stop.address());
        return stopReply(
                stop.reason() == Stop.Reason.INTERRUPT ? SIGINT : SIGTRAP,
                switch (stop.reason()) {
                    case STEP, INTERRUPT -> "";
                    case BREAKPOINT -> knowsBreakReason ? "swbreak:;" : "";
                    case LINE ->
                        "description:"
                                + hex(stop.description()
                                        .get()
                                        .lines()
                                        .findFirst()
                                        .orElse("")) + ";";
                    case WRITE_WATCH -> "watch:" + address + ";";
                    case READ_WATCH -> "rwatch:" + address + ";";
                    case ACCESS_WATCH -> "awatch:" + address + ";";
                    case HISTORY_START -> "replaylog:begin;";
                });
    }

    private String stopReply(int signal, String reason) {
        return "T%02xthread:1;%x:%s;%s".formatted(signal, GdbRegisters.PC, register(GdbRegisters.PC), reason);
    }

    private String register(int number) {
        return HEX.formatHex(registers.read(number));
    }

    /** Only those that differ are written, since the predicates are there twice. */
    private String writeRegisters(int first, int count, String digits) {
        ByteBuffer values = ByteBuffer.wrap(HEX.parseHex(digits));
        if (count < 1
                || first + count < 0
                || values.remaining()
                        != IntStream.range(first, first + count)
                                .map(registers::size)
                                .sum()) {
            return MALFORMED;
        }
        Map<Integer, byte[]> changes = new TreeMap<>();
        for (int number = first; number < first + count; number++) {
            byte[] value = new byte[registers.size(number)];
            values.get(value);
            if (!Arrays.equals(value, registers.read(number))) {
                changes.put(number, value);
            }
        }
        return changes.isEmpty() || debuggee.edit(() -> changes.forEach(registers::write)) ? OK : IN_THE_PAST;
    }

    /** A reply may be shorter than was asked for, so it ends where the mapping does. */
    private String readMemory(String[] range) {
        int address = number(range[0]);
        int wanted = (int) Math.min(GdbConnection.MAX_PACKET / 2, Integer.toUnsignedLong(number(range[1])));
        int size = wanted;
        while (size > 0 && !memory.allows(address, size, Permissions.NONE)) {
            size = Math.max(0, size - 1 - ((address + size - 1) & (Memory.PAGE_BYTES - 1)));
        }
        return size == 0 && wanted > 0 ? UNMAPPED : HEX.formatHex(memory.peek(address, size));
    }

    private String writeMemory(String[] parts, Function<String, byte[]> decoder) {
        int address = number(parts[0]);
        byte[] bytes = decoder.apply(parts[2]);
        if (bytes.length != number(parts[1])) {
            return MALFORMED;
        } else if (!memory.allows(address, bytes.length, Permissions.NONE)) {
            return UNMAPPED;
        }
        return bytes.length == 0 || debuggee.edit(() -> memory.poke(address, bytes)) ? OK : IN_THE_PAST;
    }

    /** Kinds 0 and 1 are breakpoints, and 2 to 4 watch writes, reads and both. */
    private String setPoint(boolean adds, String[] parts) {
        int kind = number(parts[0]);
        int address = number(parts[1]);
        if (kind == 0 || kind == 1) {
            IntConsumer change = adds ? debuggee::addBreakpoint : debuggee::removeBreakpoint;
            change.accept(address);
        } else if (kind >= 2 && kind <= 4) {
            Watchpoint watchpoint = new Watchpoint(new Region("", address, number(parts[2])), kind != 2, kind != 3);
            debuggee.removeWatchpoint(watchpoint);
            if (adds) {
                debuggee.addWatchpoint(watchpoint);
            }
        } else {
            return UNKNOWN;
        }
        return OK;
    }

    private static String[] fields(String text, String separators, int count) {
        String[] fields = text.split(separators, count);
        if (fields.length != count) {
            throw new IllegalArgumentException("a field is missing");
        }
        return fields;
    }

    private static int number(String digits) {
        return Integer.parseUnsignedInt(digits, 16);
    }

    private static String hex(String text) {
        return HEX.formatHex(text.getBytes(UTF_8));
    }
}
