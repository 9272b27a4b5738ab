package hvx.core.api;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a packet costs beyond its one cycle. Cycles under any model are modelled, and not measured. Immutable. */
public final class TimingModel {
    /** A thread issues a vector packet at every second clock at best. */
    public static final int CLOCKS_PER_CYCLE = 2;

    private static final long MAX_CYCLES = 10_000;
    private static final long MAX_ADDRESS = 0xffff_ffffL;
    private static final Pattern SETTING = Pattern.compile("\\s*(\\S+?)\\s*=\\s*(\\S*)\\s*");
    private static final Pattern NUMBER = Pattern.compile("0|[1-9]\\d{0,15}|0x\\p{XDigit}{1,15}");

    /** Each is a number of cycles, unless its name says otherwise. */
    public enum Parameter {
        /** A multiply, shift, permute or {@code vmemu} store reads a vector from the packet just before. */
        VECTOR_OPERAND(1, 1),
        /** An address or a multiplier needs a slow scalar result from the packet just before. */
        SCALAR_OPERAND(1, 0),
        /** From a vector store to a vector load of its block. */
        STORE_TO_LOAD(15, 15),
        /** From a vector store to a scalar load from its block. */
        STORE_TO_SCALAR_LOAD(30, 0),
        /** From a gather to a load of its result. */
        GATHER(36, 0),
        /** From a scatter to a load of a block that it wrote. */
        SCATTER(24, 0),
        VEXTRACT(30, 0),
        /** A {@code vmemu} that spans two blocks. */
        SPLIT_ACCESS(0, 0),
        /** A jump, call or return that is taken. The end of a hardware loop is free. */
        TAKEN_BRANCH(1, 0),
        /** Each block that a vector access moves outside VTCM. */
        L2_BLOCK(0, 0),
        VTCM_ADDRESS(0, 0),
        VTCM_BYTES(0, 0),
        /** A call of a routine that the simulator supplies, such as {@code memcpy}. */
        LIBRARY_CALL(20, 0),
        /** How fast such a routine writes memory; 0 makes that free. */
        LIBRARY_BYTES_PER_CYCLE(8, 0),
        /** In scalar code, a packet reads the result of float arithmetic from the packet just before. */
        FLOAT_OPERAND(2, 0),
        /** In scalar code, a load brings a line into a full L1 cache. */
        L1_MISS(6, 0);

        private final long standard;
        private final long documented;

        Parameter(long standard, long documented) {
            this.standard = standard;
            this.documented = documented;
        }

        private long limit() {
            return this == VTCM_ADDRESS || this == VTCM_BYTES ? MAX_ADDRESS : MAX_CYCLES;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String name;
    private final Map<Parameter, Long> values;

    private TimingModel(String name, Map<Parameter, Long> values) {
        this.name = name;
        this.values = values;
    }

    /** Every rule, with a stated default for what is not published. */
    public static TimingModel standard() {
        return new TimingModel("default", Map.of());
    }

    /** Only what the HVX manual states: a cycle for each packet, early vector operands, and a load after a store. */
    public static TimingModel documented() {
        Map<Parameter, Long> values = new EnumMap<>(Parameter.class);
        for (Parameter parameter : Parameter.values()) {
            values.put(parameter, parameter.documented);
        }
        return new TimingModel("documented", values);
    }

    /**
     * This model, changed by lines such as {@code split_access = 2}. A {@code #} starts a comment.
     *
     * @throws InputException if a line is anything else
     */
    public TimingModel with(Source settings) {
        Map<Parameter, Long> changed = new EnumMap<>(Parameter.class);
        changed.putAll(values);
        List<String> lines = settings.text()
                .lines()
                .map(line -> line.replaceFirst("#.*", ""))
                .toList();
        for (int number = 1; number <= lines.size(); number++) {
            Matcher setting = SETTING.matcher(lines.get(number - 1));
            if (setting.matches()) {
                Parameter parameter = parameter(setting, settings, number);
                changed.put(parameter, value(parameter, setting, settings, number));
            } else if (!lines.get(number - 1).isBlank()) {
                throw settings.error(number, 1, "expected NAME = NUMBER");
            }
        }
        return new TimingModel(name + " with " + settings.name(), changed);
    }

    public String name() {
        return name;
    }

    public long get(Parameter parameter) {
        return values.getOrDefault(parameter, parameter.standard);
    }

    private static Parameter parameter(Matcher setting, Source source, int line) {
        return Arrays.stream(Parameter.values())
                .filter(parameter -> parameter.toString().equals(setting.group(1)))
                .findFirst()
                .orElseThrow(() -> source.error(
                        line, setting.start(1) + 1, "no such parameter; there are " + List.of(Parameter.values())));
    }

    private static long value(Parameter parameter, Matcher setting, Source source, int line) {
        if (!NUMBER.matcher(setting.group(2)).matches() || Long.decode(setting.group(2)) > parameter.limit()) {
            throw source.error(
                    line, setting.start(2) + 1, parameter + " is a whole number from 0 to " + parameter.limit());
        }
        return Long.decode(setting.group(2));
    }
}
