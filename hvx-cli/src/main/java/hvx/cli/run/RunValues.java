package hvx.cli.run;

import hvx.cli.run.RunSyntax.Typed;
import hvx.sim.api.Buffer;
import hvx.sim.api.Lanes;
import hvx.sim.api.Simulator;
import hvx.sim.api.TypedVector;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the words of a command line into buffers, arguments and register values, and remembers their names. */
final class RunValues {
    private static final int MAX_BUFFER_BYTES = 256 << 20;
    private static final int MOST_ARGUMENT_LANES = 4096;
    private static final Pattern BUFFER = Pattern.compile(
            "(?<name>[A-Za-z_]\\w*)(\\.(?<type>\\w+))?(:(?<count>\\w+))?(\\+(?<skew>\\w+))?(=(?<fill>.*))?",
            Pattern.DOTALL);
    private static final Pattern ADDRESS = Pattern.compile("(?<name>[A-Za-z_][\\w.$]*)(?<offset>[-+]\\w+)?");
    private static final Pattern COPY =
            Pattern.compile("copy:(?<name>[A-Za-z_]\\w*)(:(?<alignment>1|2|4|8|16|32|64|128|256))?");
    private static final Pattern SHAPE = Pattern.compile("[1-9]\\d*(x\\d+)+");
    private static final Pattern RESERVED = Pattern.compile("(?i)result|copy|vector|pair|[rvpqm]\\d+|sp|fp|lr");

    /** A buffer of the command line, with the type that it was declared in, and the shape of its array if it has one. */
    record Declared(String name, Buffer buffer, Lanes lanes, Optional<List<Integer>> shape) {}

    private final Simulator simulator;
    private final Map<String, Declared> buffers = new LinkedHashMap<>();
    private final FillFiles files = new FillFiles();
    private Lanes vectorLanes = Lanes.UB;

    RunValues(Simulator simulator) {
        this.simulator = simulator;
    }

    Collection<Declared> buffers() {
        return buffers.values();
    }

    /** A buffer of the command line, or else a variable of the code. */
    Optional<Declared> find(String name) {
        return Optional.ofNullable(buffers.get(name)).or(() -> simulator
                .variable(name)
                .map(variable -> new Declared(name, variable, Lanes.UB, Optional.empty())));
    }

    /** The type that a register is set and shown in when none is named. For a vector it follows the last one set. */
    Lanes lanesOf(String register) {
        int size = simulator.register(register).length;
        if (size <= Long.BYTES) {
            return size == 1 ? Lanes.UB : size == Integer.BYTES ? Lanes.W : Lanes.D;
        }
        return isMask(register) ? Lanes.UB : vectorLanes;
    }

    Lanes vectorLanes() {
        return vectorLanes;
    }

    static boolean isMask(String register) {
        return register.matches("[qQ]\\d");
    }

    void declare(String word) {
        RunSyntax.about(word, () -> newBuffer(word));
    }

    Object argument(String word) {
        return RunSyntax.about(word, () -> parseArgument(word));
    }

    void set(String word) {
        RunSyntax.about(word, () -> assign(word));
    }

    void placeInVtcm(String word) {
        RunSyntax.vtcm(
                word,
                simulator::vtcm,
                name -> simulator.vtcm(find(name)
                        .orElseThrow(() ->
                                new IllegalArgumentException("no such buffer or variable; a range is ADDRESS:BYTES"))
                        .buffer()));
    }

    private Object parseArgument(String word) {
        Matcher copy = COPY.matcher(word);
        OptionalInt address = address(word);
        if (address.isPresent()) {
            return address.getAsInt();
        } else if (RunSyntax.isInteger(word)) {
            return (int) RunSyntax.integer(word, Integer.BYTES);
        } else if (word.matches(".*[lL]") && RunSyntax.isInteger(RunSyntax.stem(word))) {
            return RunSyntax.integer(RunSyntax.stem(word), Long.BYTES);
        } else if (RunSyntax.isRealWith(word, 'f')) {
            return (float) RunSyntax.real(RunSyntax.stem(word));
        } else if (RunSyntax.isRealWith(word, 'd')) {
            return RunSyntax.real(RunSyntax.stem(word));
        } else if (RunSyntax.isRealWith(word, 'h')) {
            return new TypedVector(Lanes.HF, fill(Lanes.HF, word).bytes(RunSyntax.stem(word), OptionalInt.of(1)));
        } else if (RunSyntax.isReal(word)) {
            throw new IllegalArgumentException("write " + word + "f for a float or " + word + "d for a double");
        } else if (word.startsWith("-")) {
            throw new IllegalArgumentException("no such option; see --help");
        } else if (copy.matches()) {
            Declared structure =
                    find(copy.group("name")).orElseThrow(() -> new IllegalArgumentException("no such buffer"));
            String alignment = copy.group("alignment");
            return new Buffer.ByValue(
                    structure.buffer(), alignment == null ? Integer.BYTES : Integer.parseInt(alignment));
        } else if (word.matches("vector(\\.\\w+)?:\\w+=.*")) {
            return typedVector(parts(word));
        }
        return word.matches("(vector|pair)(\\.\\w+)?=.*") ? vector(parts(word)) : newBuffer(word);
    }

    private TypedVector typedVector(Matcher parts) {
        Lanes lanes = lanes(parts);
        int count = count(parts.group("count"), lanes);
        if (count > MOST_ARGUMENT_LANES) {
            throw new IllegalArgumentException("a vector has at most " + MOST_ARGUMENT_LANES + " lanes");
        }
        return new TypedVector(
                lanes, fill(lanes, parts.group("name")).bytes(parts.group("fill"), OptionalInt.of(count)));
    }

    private byte[] vector(Matcher parts) {
        vectorLanes = lanes(parts);
        int size = simulator.target().vectorBytes() * (parts.group("name").equals("pair") ? 2 : 1);
        return fill(vectorLanes, parts.group("name"))
                .bytes(parts.group("fill"), OptionalInt.of(size / vectorLanes.bytes()));
    }

    private Buffer newBuffer(String word) {
        Matcher parts = parts(word);
        String name = parts.group("name");
        Lanes lanes = lanes(parts);
        if (parts.group("count") == null && parts.group("fill") == null) {
            throw new IllegalArgumentException(
                    "no buffer has this name, and a new one needs a count, as in " + name + ":256");
        } else if (buffers.containsKey(name) || RESERVED.matcher(name).matches()) {
            throw new IllegalArgumentException("the name " + name + " is taken");
        }
        OptionalInt count =
                parts.group("count") == null ? OptionalInt.empty() : OptionalInt.of(count(parts.group("count"), lanes));
        byte[] contents = parts.group("fill") == null
                ? new byte[count.getAsInt() * lanes.bytes()]
                : fill(lanes, name).bytes(parts.group("fill"), count);
        int skew = parts.group("skew") == null ? 0 : (int) RunSyntax.integer(parts.group("skew"), Integer.BYTES);
        Buffer buffer = simulator.buffer(name, contents, skew);
        buffers.put(name, new Declared(name, buffer, lanes, shape(parts)));
        return buffer;
    }

    private Optional<List<Integer>> shape(Matcher parts) {
        Optional<List<Integer>> ofFile = files.array(parts.group("fill")).map(NumpyArray::shape);
        Optional<List<Integer>> stated = Optional.ofNullable(parts.group("count"))
                .filter(SHAPE.asMatchPredicate())
                .map(NumpyArray::shapeOf);
        if (stated.isPresent() && ofFile.isPresent() && !stated.equals(ofFile)) {
            throw new IllegalArgumentException("the file's shape is " + ofFile.get() + ", not " + stated.get());
        }
        return stated.or(() -> ofFile);
    }

    private Simulator assign(String word) {
        int equals = word.indexOf('=');
        if (equals < 0) {
            throw new IllegalArgumentException("a setting is NAME[.TYPE]=FILL, such as r0=5 or v0.h=ramp");
        }
        Typed target = Typed.parse(word.substring(0, equals));
        String text = word.substring(equals + 1);
        Optional<Declared> memory = find(target.name());
        Lanes lanes = target.lanes()
                .or(() -> files.array(text).map(NumpyArray::lanes))
                .orElseGet(() -> memory.map(Declared::lanes).orElseGet(() -> lanesOf(target.name())));
        int size = memory.map(each -> each.buffer().size()).orElseGet(() -> simulator.register(target.name()).length);
        if (size < lanes.bytes()) {
            throw new IllegalArgumentException("a ." + lanes + " lane is larger than " + target.name());
        }
        OptionalInt count = OptionalInt.of(size / lanes.bytes());
        if (memory.isPresent()) {
            memory.get().buffer().write(fill(lanes, target.name()).bytes(text, count));
            return simulator;
        } else if (isMask(target.name())) {
            return simulator.set(target.name(), mask(target.name(), text, count.getAsInt(), lanes.bytes()));
        } else if (size > Long.BYTES) {
            vectorLanes = lanes;
        }
        return simulator.set(target.name(), fill(lanes, target.name()).bytes(text, count));
    }

    /** A lane's bits follow the lowest bit of its value. {@code first:N} sets N lanes, and digits may run together. */
    private byte[] mask(String register, String text, int count, int laneBytes) {
        byte[] lanes;
        if (text.startsWith("first:")) {
            lanes = new byte[count];
            long set = RunSyntax.integer(text.substring("first:".length()), Integer.BYTES);
            Arrays.fill(lanes, 0, (int) Math.max(0, Math.min(count, set)), (byte) 1);
        } else {
            String list = text.matches("[01]+") ? String.join(",", text.split("")) : text;
            lanes = fill(Lanes.UB, register).bytes(list, OptionalInt.of(count));
        }
        byte[] bits = new byte[count * laneBytes];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = (byte) (lanes[i / laneBytes] & 1);
        }
        return bits;
    }

    private OptionalInt address(String word) {
        Matcher parts = ADDRESS.matcher(word);
        Optional<Declared> base = parts.matches() ? find(parts.group("name")) : Optional.empty();
        if (base.isEmpty()) {
            return OptionalInt.empty();
        }
        int offset = parts.group("offset") == null ? 0 : (int) RunSyntax.integer(parts.group("offset"), Integer.BYTES);
        return OptionalInt.of(base.get().buffer().address() + offset);
    }

    private InitialBytes fill(Lanes lanes, String owner) {
        return new InitialBytes(lanes, owner, this::address, files);
    }

    private static Matcher parts(String word) {
        Matcher parts = BUFFER.matcher(word);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not a number, and not a buffer such as a.h:200+6=ramp");
        }
        return parts;
    }

    private Lanes lanes(Matcher parts) {
        return parts.group("type") == null
                ? files.array(parts.group("fill")).map(NumpyArray::lanes).orElse(Lanes.UB)
                : RunSyntax.lanes(parts.group("type"));
    }

    private static int count(String text, Lanes lanes) {
        long count = SHAPE.matcher(text).matches()
                ? NumpyArray.countOf(NumpyArray.shapeOf(text))
                : RunSyntax.integer(text, Long.BYTES);
        if (count < 0 || count > MAX_BUFFER_BYTES / lanes.bytes()) {
            throw new IllegalArgumentException("a buffer holds at most " + (MAX_BUFFER_BYTES >> 20) + " MiB");
        }
        return (int) count;
    }
}
