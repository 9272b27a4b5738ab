package hvx.core.isa;

import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Operand.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The syntax of a row, with its operands found. A register is a capital for its file and the letter of its field,
 * doubled for a pair: {@code d} and {@code e} are written, {@code x} and {@code y} are read and written, and the others
 * are read. An immediate is {@code #}, or {@code ##} if it is extendable, then {@code u}, {@code s} or {@code r}
 * (relative to the packet), its width and its scale; a capital puts it in the field {@code I}, not {@code i}.
 */
public record Syntax(String text, List<Operand> operands, List<Mention> mentions) {
    private static final Pattern OPERAND = Pattern.compile("(?<file>[RVPQMCNO])(?<letters>([a-z])\\3*)"
            + "|#(?<extendable>#)?(?<sign>[usrUS])\\d+(?::(?<scale>\\d))?"
            + "|#(?<constant>-?\\d+)"
            + "|\\b(?<fixed>r31:30|r\\d+|p\\d|pc)\\b");

    /** A place in the text that names an operand. */
    public record Mention(Operand operand, int start, int end) {}

    /** A syntax without an encoding, whose operands therefore have no fields. */
    public static Syntax of(String text) {
        return parse(text, "");
    }

    static Syntax parse(String text, String encoding) {
        List<Operand> operands = new ArrayList<>();
        List<Mention> mentions = new ArrayList<>();
        for (Matcher found = OPERAND.matcher(text); found.find(); ) {
            Operand operand = operand(operands.size(), found, text, encoding);
            for (Operand earlier : operands) {
                if (!earlier.field().isFixed() && earlier.name().equals(operand.name())) {
                    operand = earlier;
                }
            }
            if (operand.index() == operands.size()) {
                operands.add(operand);
            }
            mentions.add(new Mention(operand, found.start(), found.end()));
        }
        return new Syntax(text, List.copyOf(operands), List.copyOf(mentions));
    }

    /** Whether it assigns by {@code +=} or the like. */
    public boolean updatesInPlace() {
        return text.contains("+=") || text.contains("-=") || text.contains("|=");
    }

    /** The operands that are mentioned between two places, in order. */
    List<Operand> between(int start, int end) {
        List<Operand> found = new ArrayList<>();
        for (Mention mention : mentions) {
            if (mention.start() >= start && mention.end() <= end) {
                found.add(mention.operand());
            }
        }
        return found;
    }

    /** The place of the bracket that closes the one at {@code open}. */
    int closing(int open) {
        int at = open;
        for (int depth = 1; depth > 0; depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0) {
            at++;
        }
        return at;
    }

    private static Operand operand(int index, Matcher found, String text, String encoding) {
        String name = found.group();
        boolean isNew = text.startsWith(".new", found.end());
        if (found.group("file") != null) {
            String letters = found.group("letters");
            Field field = new Field(mask(encoding, letters.charAt(0)), false, 0, false, 0);
            return new Operand(
                    index,
                    name,
                    kind(name.charAt(0), letters.length()),
                    role(letters),
                    isNew,
                    LaneType.at(text, found.end()),
                    field);
        } else if (found.group("sign") != null) {
            Kind kind = found.group("sign").equals("r") ? Kind.PC_RELATIVE : Kind.IMMEDIATE;
            return new Operand(index, name, kind, Role.READ, false, LaneType.NONE, immediate(found, encoding));
        } else if (found.group("constant") != null) {
            Field field = Field.fixed(Integer.parseInt(found.group("constant")));
            return new Operand(index, name, Kind.IMMEDIATE, Role.READ, false, LaneType.NONE, field);
        }
        Role role = text.startsWith(" =", found.end())
                ? Role.WRITE
                : text.startsWith("allocframe") ? Role.READ_WRITE : Role.READ;
        Register register = Register.named(name).orElseThrow();
        return new Operand(index, name, register.kind(), role, isNew, LaneType.NONE, Field.fixed(register.number()));
    }

    private static Field immediate(Matcher found, String encoding) {
        char sign = found.group("sign").charAt(0);
        String scale = found.group("scale");
        return new Field(
                mask(encoding, Character.isUpperCase(sign) ? 'I' : 'i'),
                Character.toLowerCase(sign) != 'u',
                scale == null ? 0 : Integer.parseInt(scale),
                found.group("extendable") != null,
                0);
    }

    private static Kind kind(char file, int registers) {
        return switch (file) {
            case 'R', 'N' -> registers == 1 ? Kind.SCALAR : Kind.SCALAR_PAIR;
            case 'V', 'O' -> registers == 1 ? Kind.VECTOR : registers == 2 ? Kind.VECTOR_PAIR : Kind.VECTOR_QUAD;
            case 'C' -> registers == 1 ? Kind.CONTROL : Kind.CONTROL_PAIR;
            case 'P' -> Kind.PREDICATE;
            case 'Q' -> Kind.VECTOR_PREDICATE;
            default -> Kind.MODIFIER;
        };
    }

    private static Role role(String letters) {
        return switch (letters.charAt(0)) {
            case 'd', 'e' -> Role.WRITE;
            case 'x', 'y' -> Role.READ_WRITE;
            default -> Role.READ;
        };
    }

    /** The bits of an encoding that hold this character. */
    static int mask(String encoding, char letter) {
        int mask = 0;
        for (int at = encoding.indexOf(letter); at >= 0; at = encoding.indexOf(letter, at + 1)) {
            mask |= 1 << (encoding.length() - 1 - at);
        }
        return mask;
    }
}
