package hvx.align.loop;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.core.analysis.Effect;
import hvx.core.ir.Instruction;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.SetIterable;

/** Finds the streams of a loop: whole vectors of one base that walk through memory and leave no block out. */
public final class StreamFinder {
    private final CountedLoop loop;
    private final AddressInfo info;
    private final MutableList<Instruction> operations;
    private final MutableList<Rationale> leftOut = Lists.mutable.empty();

    private StreamFinder(CountedLoop loop, AddressInfo info) {
        this.loop = loop;
        this.info = info;
        this.operations = effects(loop);
    }

    static MutableList<Instruction> effects(CountedLoop loop) {
        return loop.instructions()
                .select(each -> Effect.of(each) != Effect.NONE && Effect.of(each) != Effect.ANNOTATION)
                .toList();
    }

    public static Body find(CountedLoop loop, AddressInfo info) {
        return new StreamFinder(loop, info).find();
    }

    private Body find() {
        MutableList<Access> admitted = Lists.mutable.empty();
        operations.each(operation -> info.access(operation)
                .filter(Access::isVector)
                .filter(this::admits)
                .ifPresent(admitted::add));
        MutableList<Stream> streams = Stream.among(admitted, loop).select(this::admits);
        SetIterable<Instruction> members = streams.flatCollect(Stream::members)
                .collect(Access::instruction)
                .toSet();
        return new Body(
                streams.toImmutable(),
                operations.reject(members::contains).toImmutable(),
                loop.results().toImmutableList(),
                1,
                leftOut.toImmutable());
    }

    private boolean admits(Access access) {
        Optional<Reason> obstacle = obstacle(access);
        if (!access.isAligned()) {
            obstacle.ifPresent(reason -> leftOut.add(new Rationale(reason, access.instruction())));
        }
        return obstacle.isEmpty();
    }

    private Optional<Reason> obstacle(Access access) {
        int step = loop.step(access.pointer()).orElse(0);
        if (step == 0) {
            boolean hasStride = info.analyses()
                    .evolution()
                    .step(access.address(), loop.loop())
                    .filter(stride -> stride.asConstant().isEmpty())
                    .isPresent();
            return Optional.of(hasStride ? Reason.RUN_TIME_STEP : Reason.NOT_AFFINE);
        } else if (!access.fillsRegisters()) {
            return Optional.of(Reason.PARTIAL_VECTOR);
        } else if (step % access.vectorBytes() != 0) {
            return Optional.of(Reason.PARTIAL_STEP);
        } else if (access.isMasked() && !(access.isStore() && isWhollySafe(access))) {
            return Optional.of(Reason.DATA_MASK);
        }
        return info.qfloats().wouldBeShiftedBy(access) ? Optional.of(Reason.QFLOAT) : Optional.empty();
    }

    private boolean isWhollySafe(Access access) {
        return access.span().length() == access.size() && info.safeSpan(access).isPresent();
    }

    private boolean admits(Stream stream) {
        Optional<Rationale> obstacle = obstacle(stream);
        if (!stream.members().allSatisfy(Access::isAligned)) {
            obstacle.ifPresent(leftOut::add);
        }
        return obstacle.isEmpty();
    }

    private Optional<Rationale> obstacle(Stream stream) {
        if (!stream.isContiguous()) {
            return Optional.of(new Rationale(Reason.GAPS, stream.leader().instruction()));
        } else if (stream.isStore() && !stream.tiles()) {
            return Optional.of(
                    new Rationale(Reason.UNEVEN_STORES, stream.leader().instruction()));
        }
        return operations
                .detectOptional(other -> !isTestable(other) && mayConflict(stream.members(), other, loop, info))
                .map(other -> new Rationale(Reason.MAY_ALIAS, other));
    }

    private boolean isTestable(Instruction operation) {
        return info.access(operation).filter(loop::canTest).isPresent();
    }

    /** Whether an operation may share a byte with these accesses in any two iterations, where one side writes. */
    public static boolean mayConflict(
            ListIterable<Access> accesses, Instruction other, CountedLoop loop, AddressInfo info) {
        Effect effect = Effect.of(other);
        return (effect == Effect.WRITE
                        || (effect == Effect.READ && accesses.getFirst().isStore()))
                && !accesses.allSatisfy(access ->
                        info.analyses().aliasing().areApartThroughout(loop.loop(), access.instruction(), other));
    }
}
