package hvx.align.address;

import hvx.core.analysis.Analyses;
import hvx.core.analysis.Congruence;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Linear;
import hvx.core.api.Target;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/** The address, type and alignment of each load and store that a function can reach. True until it is next edited. */
public final class AddressInfo {

    /** A vector of at most this size lives in scalar registers, where {@code llc} handles it well. */
    private static final int SCALAR_PAIR_BYTES = 8;

    private final Analyses analyses;
    private final Target target;
    private final boolean beforeTypes;
    private final Qfloats qfloats;
    private final MutableList<Access> accesses = Lists.mutable.empty();
    private final MutableMap<Instruction, Access> byInstruction = Maps.mutable.empty();
    private final MutableMap<Instruction, Span> safeSpans = Maps.mutable.empty();

    public AddressInfo(Function function, Target target) {
        this(function, target, false);
    }

    public AddressInfo(Function function, Target target, boolean beforeTypes) {
        this.beforeTypes = beforeTypes;
        this.analyses = Analyses.of(function);
        this.target = target;
        this.qfloats = new Qfloats(function);
        function.blocks().select(analyses.flow()::isReachable).each(this::read);
    }

    public Analyses analyses() {
        return analyses;
    }

    public Target target() {
        return target;
    }

    /** Whether our own type legalization will take the function. It keeps the memory contract by itself. */
    public boolean isBeforeTypes() {
        return beforeTypes;
    }

    public Qfloats qfloats() {
        return qfloats;
    }

    /** In the order of the text. Volatile and atomic accesses are among them. */
    public ListIterable<Access> accesses() {
        return accesses;
    }

    public Optional<Access> access(Instruction instruction) {
        return Optional.ofNullable(byInstruction.get(instruction));
    }

    /**
     * The bytes around an access, counted as its {@link Access#span} is, whose blocks the input surely touches whenever
     * the access runs. Empty for a masked access that nothing vouches for.
     */
    public Optional<Span> safeSpan(Access access) {
        return Optional.ofNullable(safeSpans.get(access.instruction()));
    }

    private void read(Block block) {
        MutableList<Access> runTogether = Lists.mutable.empty();
        for (Instruction instruction : block.instructions()) {
            AccessKind.of(instruction).map(kind -> describe(instruction, kind)).ifPresent(access -> {
                accesses.add(access);
                byInstruction.put(instruction, access);
                runTogether.add(access);
            });
            if (Effect.of(instruction) == Effect.BARRIER) {
                findSafeSpans(runTogether);
                runTogether.clear();
            }
        }
        findSafeSpans(runTogether);
    }

    private Access describe(Instruction instruction, AccessKind kind) {
        Value pointer = kind.pointer(instruction);
        Linear address = analyses.evolution().of(pointer);
        long size = Layout.storeSize(kind.type(instruction));
        EnabledLanes lanes = kind.hasMask() ? EnabledLanes.of(kind.mask(instruction), size) : EnabledLanes.all(size);
        int stated = kind.statedAlignment(instruction);
        int trusted = Layout.trustedAlignment(stated, size, target.vectorBytes());
        Congruence lowBits = analyses.lowBits()
                .of(pointer, instruction)
                .both(analyses.lowBits().of(address, instruction))
                .both(Congruence.multipleOf(trusted));
        return new Access(
                instruction,
                kind,
                address,
                lowBits,
                stated,
                lanes,
                target.vectorBytes(),
                isVector(kind, kind.type(instruction)));
    }

    private boolean isVector(AccessKind kind, Type type) {
        return type instanceof Type.Vector vector
                && Layout.bits(vector.element()) >= Byte.SIZE
                && Long.bitCount(Layout.bits(vector.element())) == 1
                && (kind.hasMask() || Layout.storeSize(type) > SCALAR_PAIR_BYTES)
                && !(beforeTypes && isScalarized(vector));
    }

    private static boolean isScalarized(Type.Vector vector) {
        return !(vector.element() instanceof Type.Int)
                && (vector.element() instanceof Type.Pointer || Layout.bits(vector.element()) > Integer.SIZE);
    }

    private void findSafeSpans(MutableList<Access> runTogether) {
        for (MutableList<Access> sameBase : runTogether
                .groupBy(access -> access.address().symbolic())
                .multiValuesView()
                .collect(Lists.mutable::withAll)) {
            Footprint footprint = new Footprint(target.vectorBytes());
            sameBase.each(access -> access.lanes().certain().each(run -> footprint.add(run.plus(access.offset()))));
            sameBase.each(access ->
                    footprint.around(access.span()).ifPresent(span -> safeSpans.put(access.instruction(), span)));
        }
    }
}
