package hvx.core.ir;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Cpu;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.graph.ControlFlow;
import hvx.core.isa.HexagonOp;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A function, which is a declaration while it has no blocks. Any edit marks it as changed. */
public final class Function extends Global {
    /** Where the module's text holds the function, and within that, its parameters and the end of its attributes. */
    public record Origin(TextRange header, TextRange parameters, int attributesEnd, int end) {}

    private static final Pattern CPU = Pattern.compile("hexagonv(\\d\\d)");
    private static final Pattern HVX = Pattern.compile("\\+hvxv(\\d\\d)");

    private final IrModule module;
    private Attributes resultAttributes = Attributes.NONE;
    private volatile Type.Signature signature;
    private Attributes attributes;
    private String addedAttributes = "";
    private volatile ImmutableList<Argument> arguments;
    private @Nullable Block firstBlock;
    private @Nullable Block lastBlock;
    private @Nullable ImmutableList<Block> blockSnapshot;
    private int valueIds;
    private int blockIds;
    private int edits;
    // Immutable, so two threads that race here merely look it up twice.
    private IntrinsicTable.@Nullable Identity identity;
    private @Nullable Origin origin;

    public Function(
            IrModule module,
            String name,
            Type.Signature signature,
            ListIterable<Attributes> parameters,
            Attributes attributes) {
        super(name);
        this.module = module;
        this.signature = signature;
        this.attributes = attributes;
        this.arguments = signature
                .parameters()
                .collectWithIndex((type, index) -> new Argument(type, index, parameters.get(index)));
        this.valueIds = arguments.size();
    }

    public IrModule module() {
        return module;
    }

    @Override
    public Type type() {
        return Type.PTR;
    }

    public Type.Signature signature() {
        return signature;
    }

    public Attributes attributes() {
        return attributes;
    }

    /** Adds attributes after those that the header has. */
    public void addAttributes(Attributes more) {
        attributes = new Attributes(attributes.text(), attributes.all().newWithAll(more.all()));
        addedAttributes = (addedAttributes + " " + more.text()).strip();
        markChanged();
    }

    /** The text of the attributes that the header did not have. */
    public String addedAttributes() {
        return addedAttributes;
    }

    public Intrinsic intrinsic() {
        return identity().intrinsic();
    }

    /** The Hexagon intrinsic that this declares, if the instruction table has it. */
    public Optional<HexagonOp> hexagonOp() {
        return identity().op();
    }

    /** The vector length that an HVX intrinsic is for; 0 for any other function. */
    public int intrinsicVectorBytes() {
        return identity().vectorBytes();
    }

    IntrinsicTable.Identity identity() {
        IntrinsicTable.Identity known = identity;
        if (known == null) {
            known = IntrinsicTable.identify(name());
            identity = known;
        }
        return known;
    }

    public Attributes resultAttributes() {
        return resultAttributes;
    }

    public void setResultAttributes(Attributes resultAttributes) {
        this.resultAttributes = resultAttributes;
    }

    public ImmutableList<Argument> arguments() {
        return arguments;
    }

    /** Replaces an argument by one of another type, to which the caller must lead its users. */
    public Argument retype(Argument argument, Type type) {
        Argument retyped = new Argument(type, argument.id(), argument.attributes());
        setSignature(signature.result(), arguments.collect(each -> each.equals(argument) ? retyped : each));
        return retyped;
    }

    /** Adds an argument after the others. Unlike theirs, its id is not its position. */
    public Argument addArgument(Type type, Attributes stated) {
        Argument added = new Argument(type, newValueId(), stated);
        setSignature(signature.result(), arguments.newWith(added));
        return added;
    }

    public void setResultType(Type result) {
        setSignature(result, arguments);
    }

    private void setSignature(Type result, ImmutableList<Argument> parameters) {
        arguments = parameters;
        signature = new Type.Signature(result, parameters.collect(Argument::type), signature.variadic());
        markChanged();
    }

    /** What the function's attributes say, with {@link Target#DEFAULT} where they are silent. */
    public Target statedTarget() {
        Cpu cpu = newest(CPU, attributes.value("target-cpu").orElse("")).orElse(Target.DEFAULT.cpu());
        String features = attributes.value("target-features").orElse("");
        return new Target(cpu, features.contains("+hvx-length64b") ? 64 : Target.DEFAULT.vectorBytes())
                .withHvxAtMost(newest(HVX, features).orElse(cpu));
    }

    private static Optional<Cpu> newest(Pattern version, String text) {
        return version.matcher(text)
                .results()
                .flatMap(found -> Cpu.numbered(Integer.parseInt(found.group(1))).stream())
                .max(Cpu::compareTo);
    }

    /** A function that lists its features without HVX, or with {@code -hvx}, could not be compiled with HVX intrinsics in it. */
    public boolean mayUseHvx(TargetOverride override) {
        return override.vectorBytes().isPresent()
                || attributes
                        .value("target-features")
                        .map(features -> features.contains("+hvx") && !(features + ",").contains("-hvx,"))
                        .orElse(true);
    }

    /** The words of {@code target-features} that are last named with a plus, without it. */
    public MutableList<String> enabledFeatures() {
        MutableList<String> enabled = Lists.mutable.empty();
        for (String word : attributes().value("target-features").orElse("").split(",", -1)) {
            String name = word.replaceFirst("^[-+]", "");
            enabled.remove(name);
            if (word.startsWith("+")) {
                enabled.add(name);
            }
        }
        return enabled;
    }

    public boolean isDeclaration() {
        return firstBlock == null;
    }

    /** A snapshot, in the order of the text. It is made anew only after a block has come or gone. */
    public ListIterable<Block> blocks() {
        if (blockSnapshot == null) {
            MutableList<Block> blocks = Lists.mutable.empty();
            for (Block each = firstBlock; each != null; each = each.next) {
                blocks.add(each);
            }
            blockSnapshot = blocks.toImmutable();
        }
        return blockSnapshot;
    }

    /** For a function with a body. It is true until an edge is next edited. */
    public ControlFlow<Block> controlFlow() {
        return ControlFlow.of(blocks(), Block::successors);
    }

    public Block entry() {
        return requireNonNull(firstBlock, "a declaration has no entry");
    }

    public MutableList<Instruction> instructions() {
        return blocks().flatCollect(Block::instructions, Lists.mutable.empty());
    }

    public void append(Block block) {
        join(lastBlock, block);
        join(block, null);
    }

    public void insertBefore(Block position, Block block) {
        join(position.previous, block);
        join(block, position);
    }

    /** Erases a block whose values have no users outside it. */
    public void erase(Block block) {
        block.instructions().forEach(Instruction::erase);
        join(block.previous, block.next);
    }

    private void join(@Nullable Block before, @Nullable Block after) {
        if (before == null) {
            firstBlock = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            lastBlock = before;
        } else {
            after.previous = before;
        }
        blockSnapshot = null;
        markChanged();
    }

    public Location locate(Instruction instruction) {
        return new Location(module.source().name(), instruction.line(), instruction.column());
    }

    /** Empty for a function that a pass added. */
    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    public void setOrigin(Origin origin) {
        this.origin = origin;
    }

    /** One more than the highest {@link Local#id}. */
    public int valueIdLimit() {
        return valueIds;
    }

    /** One more than the highest {@link Block#id}. */
    public int blockIdLimit() {
        return blockIds;
    }

    /** Whether the printer must write the function from its IR, and not as it was read. */
    public boolean isChanged() {
        return edits != 0;
    }

    /** Grows with each change since it was read. */
    public int edits() {
        return edits;
    }

    public void markChanged() {
        edits++;
    }

    public void markUnchanged() {
        edits = 0;
    }

    int newValueId() {
        return valueIds++;
    }

    int newBlockId() {
        return blockIds++;
    }
}
