package hvx.core.isa;

import hvx.core.isa.Operand.Kind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A register, a pair or a quad, with the number of its lowest part. A reversed vector pair has an odd number. */
public record Register(Kind kind, int number) {
    /** The number of {@code vtmp}, which holds what the packet's gather collects. */
    public static final int GATHER_RESULT = -1;

    private static final Pattern NUMBERED = Pattern.compile("([rvpqmc])(0|[1-9]\\d?)(?::\\1?(0|[1-9]\\d?))?");
    private static final List<String> FRAME_NAMES = List.of("sp", "fp", "lr");
    private static final int STACK_POINTER = 29;
    private static final int FIRST_MODIFIER = 6;
    private static final int ALL_PREDICATES = 4;
    private static final List<String> CONTROL_NAMES = List.of(("sa0 lc0 sa1 lc1 p3:0 c5 m0 m1 usr pc ugp gp cs0 cs1"
                    + " upcyclelo upcyclehi framelimit framekey pktcountlo pktcounthi"
                    + " c20 c21 c22 c23 c24 c25 c26 c27 c28 c29 utimerlo utimerhi")
            .split(" "));

    /** The register with this name in lower case, such as {@code r1:0}, {@code sp} or {@code usr}. */
    public static Optional<Register> named(String name) {
        if (FRAME_NAMES.contains(name)) {
            return Optional.of(new Register(Kind.SCALAR, STACK_POINTER + FRAME_NAMES.indexOf(name)));
        }
        Matcher parts = NUMBERED.matcher(name);
        if (!parts.matches() || name.equals("p3:0")) {
            return CONTROL_NAMES.contains(name)
                    ? Optional.of(new Register(Kind.CONTROL, CONTROL_NAMES.indexOf(name)))
                    : namedPair(name);
        }
        int high = Integer.parseInt(parts.group(2));
        return parts.group(3) == null
                ? single(name.charAt(0), high)
                : range(name.charAt(0), high, Integer.parseInt(parts.group(3)));
    }

    private static Optional<Register> namedPair(String name) {
        return switch (name) {
            case "lr:fp" -> of(Kind.SCALAR_PAIR, 30, true);
            case "lc0:sa0" -> of(Kind.CONTROL_PAIR, 0, true);
            case "lc1:sa1" -> of(Kind.CONTROL_PAIR, 2, true);
            case "cs1:0" -> of(Kind.CONTROL_PAIR, 12, true);
            case "upcycle" -> of(Kind.CONTROL_PAIR, 14, true);
            case "pktcount" -> of(Kind.CONTROL_PAIR, 18, true);
            case "utimer" -> of(Kind.CONTROL_PAIR, 30, true);
            default -> Optional.empty();
        };
    }

    private static Optional<Register> single(char file, int number) {
        return switch (file) {
            case 'r' -> of(Kind.SCALAR, number, true);
            case 'v' -> of(Kind.VECTOR, number, true);
            case 'c' -> of(Kind.CONTROL, number, true);
            case 'p' -> of(Kind.PREDICATE, number, number < 4);
            case 'q' -> of(Kind.VECTOR_PREDICATE, number, number < 4);
            default -> of(Kind.MODIFIER, number, number < 2);
        };
    }

    private static Optional<Register> range(char file, int high, int low) {
        boolean isPair = low % 2 == 0 && high == low + 1;
        return switch (file) {
            case 'r' -> of(Kind.SCALAR_PAIR, low, isPair);
            case 'c' -> of(Kind.CONTROL_PAIR, low, isPair);
            case 'm' -> of(Kind.CONTROL_PAIR, FIRST_MODIFIER, isPair && low == 0);
            case 'v' ->
                high == low + 3
                        ? of(Kind.VECTOR_QUAD, low, low % 4 == 0)
                        : of(Kind.VECTOR_PAIR, low, high == (low ^ 1));
            default -> Optional.empty();
        };
    }

    private static Optional<Register> of(Kind kind, int number, boolean exists) {
        return exists && number < 32 ? Optional.of(new Register(kind, number)) : Optional.empty();
    }

    /** The same register under the name that an operand of this kind gives it: m0 is also c6. */
    public Register as(Kind wanted) {
        return kind == Kind.MODIFIER && wanted == Kind.CONTROL ? new Register(wanted, FIRST_MODIFIER + number) : this;
    }

    /** The single registers that it is made of, lowest first, each under its one proper name. */
    public List<Register> parts() {
        return switch (kind) {
            case SCALAR_PAIR -> List.of(new Register(Kind.SCALAR, number), new Register(Kind.SCALAR, number + 1));
            case CONTROL_PAIR -> List.of(new Register(Kind.CONTROL, number), new Register(Kind.CONTROL, number + 1));
            case VECTOR_PAIR -> List.of(vector(number), vector(number ^ 1));
            case VECTOR_QUAD -> List.of(vector(number), vector(number + 1), vector(number + 2), vector(number + 3));
            default -> List.of(as(Kind.CONTROL));
        };
    }

    /** Whether this is {@code p3:0}, the control register that holds the four predicates. */
    public boolean isAllPredicates() {
        return kind == Kind.CONTROL && number == ALL_PREDICATES;
    }

    private static Register vector(int number) {
        return new Register(Kind.VECTOR, number);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case SCALAR -> "r" + number;
            case SCALAR_PAIR -> "r" + (number + 1) + ":" + number;
            case PREDICATE -> "p" + number;
            case CONTROL -> CONTROL_NAMES.get(number);
            case CONTROL_PAIR -> "c" + (number + 1) + ":" + number;
            case MODIFIER -> "m" + number;
            case VECTOR -> number == GATHER_RESULT ? "vtmp" : "v" + number;
            case VECTOR_PAIR -> "v" + (number ^ 1) + ":" + number;
            case VECTOR_QUAD -> "v" + (number + 3) + ":" + number;
            case VECTOR_PREDICATE -> "q" + number;
            case IMMEDIATE, PC_RELATIVE -> throw new IllegalStateException("not a register: " + kind);
        };
    }

    /** Its number in debug information, if it has one. */
    public OptionalInt dwarfNumber() {
        return switch (kind) {
            case SCALAR -> OptionalInt.of(number);
            case SCALAR_PAIR -> OptionalInt.of(32 + number);
            case PREDICATE -> OptionalInt.of(63 + number);
            case CONTROL -> OptionalInt.of(67 + number);
            case VECTOR, VECTOR_PAIR -> OptionalInt.of(99 + number);
            case VECTOR_PREDICATE -> OptionalInt.of(131 + number);
            default -> OptionalInt.empty();
        };
    }
}
