package hvx.sim.interpreter;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Leaf;
import hvx.core.ir.Type;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import hvx.core.text.IrNames;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.link.Image;
import hvx.sim.link.Linker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs a statement of inline assembly: gives its operands registers, assembles it, and has the simulator run it. Text
 * that leaves the statement, or that speaks of the stack or of the machine's state, cannot be run.
 */
final class AssemblyStatement implements Runnable {
    private static final Pattern PARTS = Pattern.compile("asm[^\"]*\"([^\"]*)\"\\s*,\\s*\"([^\"]*)\"");
    private static final Pattern CONSTRAINT = Pattern.compile("(?<output>=)?(?<flags>[&%*]*)(?<code>[^|]*).*");
    private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|(\\d{1,4})|\\{(\\d{0,4}):?(\\w*)})");
    private static final Pattern REGISTER = Pattern.compile("(?i)\\b[rvq]\\d+(:\\d+)?\\b");
    private static final Pattern BEYOND_US = Pattern.compile("(?i)\\b(r29|r3[01]|sp|fp|lr|pc|usr|u?gp|c([89]|1[0167])"
            + "|callr?|jumpr|(de)?alloc(frame|_return)|frame(key|limit))\\b");
    private static final Pattern COMMENT = Pattern.compile("//.*|/\\*(?s:.*?)\\*/");
    private static final Pattern COUNTER =
            Pattern.compile("(?i)\\b((upcycle|utimer|pktcount)(lo|hi)?|upmucnt\\d|c(1[4589]|[23]\\d))\\b");
    private static final String ENTRY = "__statement";
    private static final int FREE_SCALARS = 28;

    private final Activation frame;
    private final CellOperation node;
    private final AssemblyEngine engine;
    private final Set<Register> taken = new HashSet<>();
    private final List<AssemblyOperand> operands = new ArrayList<>();
    private final List<AssemblyOperand> inputs = new ArrayList<>();
    private final List<AssemblyOperand> outputs = new ArrayList<>();
    /** The registers that hold an input or that the text names. Any other output is never set. */
    private final Set<Register> given = new HashSet<>();

    private final int entry;
    private final boolean readsCounter;

    AssemblyStatement(AssemblyEngine engine, Activation frame, Instruction call, CellOperation node, String statement) {
        Matcher parts = PARTS.matcher(statement);
        String written = parts.matches()
                ? COMMENT.matcher(IrNames.unescape(parts.group(1))).replaceAll(" ")
                : "";
        if (!parts.matches() || BEYOND_US.matcher(written).find()) {
            throw Halt.unsupported("inline assembly that leaves its statement or uses the machine's state");
        }
        this.frame = frame;
        this.node = node;
        this.engine = engine;
        taken.addAll(mentionedIn(parts.group(2)));
        if (!taken.containsAll(mentionedIn(written))) {
            throw Halt.unsupported("inline assembly that uses a register without declaring it");
        }
        for (String constraint : parts.group(2).split(",", -1)) {
            if (!constraint.isEmpty() && !constraint.startsWith("~")) {
                bind(call, constraint);
            }
        }
        String text = REFERENCE.matcher(written).replaceAll(found -> Matcher.quoteReplacement(spell(found)));
        this.readsCounter = COUNTER.matcher(text).find();
        Image image = assemble(call, text);
        this.entry = image.symbol(ENTRY).orElseThrow().address();
        engine.load(image);
    }

    @Override
    public void run() {
        // No two builds read the same time.
        boolean takesPoison = readsCounter && frame.execution.environment().isTrial();
        for (AssemblyOperand input : inputs) {
            input.putInto(engine.registers);
            takesPoison |= input.cell().hasPoison();
        }
        boolean poison = engine.run(entry, takesPoison);
        int word = 0;
        for (AssemblyOperand output : outputs) {
            output.takeFrom(engine.registers);
            if (!given.contains(output.register().orElseThrow())) {
                output.cell().poison();
            }
            node.result().copy(word, output.cell(), 0, output.cell().words.length);
            word += output.cell().words.length;
        }
        if (poison) {
            node.result().poison();
        }
    }

    private void bind(Instruction call, String constraint) {
        Matcher parts = CONSTRAINT.matcher(constraint);
        boolean isAddress = parts.matches() && parts.group("flags").contains("*");
        boolean isResult = parts.group("output") != null && !isAddress;
        String code = parts.group("code");
        if (isResult
                ? outputs.size() >= Leaf.of(call.type()).size()
                : inputs.size() >= node.operands().size()) {
            throw Halt.unsupported("inline assembly with more constraints than operands");
        }
        Cell cell =
                isResult ? frame.blank(Leaf.of(call.type()).get(outputs.size()).type()) : node.operand(inputs.size());
        boolean isConstant = !isResult && call.operand(inputs.size()) instanceof Constant;
        AssemblyOperand operand = new AssemblyOperand(cell, register(code, cell, isAddress, isConstant));
        operands.add(operand);
        (isResult ? outputs : inputs).add(operand);
        if (!isResult || code.startsWith("{")) {
            operand.register().ifPresent(given::add);
        }
    }

    private Optional<Register> register(String code, Cell cell, boolean isAddress, boolean isConstant) {
        if (code.matches("\\d{1,4}") && Integer.parseInt(code) < operands.size()) {
            return operands.get(Integer.parseInt(code)).register().map(tied -> fitting(tied, cell));
        } else if (code.startsWith("{")) {
            return Optional.of(Register.named(code.replaceAll("[{}]", "").toLowerCase(Locale.ROOT))
                    .map(named -> fitting(named, cell))
                    .orElseThrow(() -> Halt.unsupported("inline assembly with the constraint " + code)));
        } else if (isConstant && !isAddress && code.matches(".*[insX].*") && cell.words.length == 1) {
            return Optional.empty();
        } else if (isAddress ? code.matches(".*[moVX].*") : code.matches(".*[rvqa].*")) {
            return Optional.of(free(code.equals("a") ? Kind.MODIFIER : kindFor(cell)));
        }
        throw Halt.unsupported("inline assembly with the constraint " + code);
    }

    /** Tied operands may differ in width. */
    private Register fitting(Register register, Cell cell) {
        boolean isGeneral = register.kind() == Kind.SCALAR || register.kind() == Kind.SCALAR_PAIR;
        if (isGeneral && register.kind() != kindFor(cell)) {
            throw Halt.unsupported("inline assembly with a value of type " + cell.type() + " in " + register);
        }
        return register;
    }

    private Kind kindFor(Cell cell) {
        int bytes = cell.shape.bytes;
        if (Type.scalarOf(cell.type()).equals(Type.I1) && cell.lanes() > Byte.SIZE) {
            return Kind.VECTOR_PREDICATE;
        } else if (bytes <= Long.BYTES) {
            return bytes <= Integer.BYTES ? Kind.SCALAR : Kind.SCALAR_PAIR;
        } else if (bytes != frame.vectorBytes && bytes != 2 * frame.vectorBytes) {
            throw Halt.unsupported("inline assembly with an operand of type " + cell.type());
        }
        return bytes == frame.vectorBytes ? Kind.VECTOR : Kind.VECTOR_PAIR;
    }

    private Register free(Kind kind) {
        int count = kind == Kind.MODIFIER ? 2 : kind == Kind.VECTOR_PREDICATE ? 4 : FREE_SCALARS;
        boolean isPair = kind == Kind.SCALAR_PAIR || kind == Kind.VECTOR_PAIR;
        Register found = IntStream.range(0, count)
                .filter(number -> !isPair || number % 2 == 0)
                .mapToObj(number -> new Register(kind, number))
                .filter(register -> register.parts().stream().noneMatch(taken::contains))
                .findFirst()
                .orElseThrow(() -> Halt.unsupported("inline assembly with so many operands"));
        taken.addAll(found.parts());
        return found;
    }

    private String spell(MatchResult reference) {
        String number = reference.group(1) != null ? reference.group(1) : reference.group(2);
        String modifier = Optional.ofNullable(reference.group(3)).orElse("");
        if (number != null && !number.isEmpty() && Integer.parseInt(number) < operands.size()) {
            AssemblyOperand operand = operands.get(Integer.parseInt(number));
            operand.register().ifPresent(given::add);
            return operand.text(modifier);
        }
        return switch (modifier) {
            case "uid" -> "0";
            case "comment" -> "//";
            case "private" -> ".L";
            default -> "$";
        };
    }

    /** The module's own assembly may define macros for the statement. */
    private Image assemble(Instruction call, String text) {
        String macros = call.block()
                .function()
                .module()
                .assembly()
                .collect(IrNames::unescape)
                .makeString("\n");
        // These speak of the compiled function around the statement, and do not run.
        String code = text.replaceAll("(?i)(?<![\\w.$])\\.(cfi_\\w+|loc)\\b[^\\n;}]*", "");
        String source = macros + "\n.text\n.p2align 2\n" + ENTRY + ":\n" + code + "\n.text\njumpr r31\n";
        try {
            Linker linker = new Linker().at(engine.freeAddress());
            frame.execution.options.globals().addresses().forEach(linker::define);
            return linker.add(new Assembler(TargetOverride.of(frame.target)).assemble(new Source("asm", source)))
                    .link();
        } catch (InputException refusal) {
            throw Halt.unsupported("inline assembly: " + refusal.what());
        }
    }

    private static List<Register> mentionedIn(String text) {
        return REGISTER.matcher(text)
                .results()
                .flatMap(found -> Register.named(found.group().toLowerCase(Locale.ROOT)).stream())
                .flatMap(register -> register.parts().stream())
                .toList();
    }
}
