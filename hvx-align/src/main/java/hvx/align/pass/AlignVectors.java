package hvx.align.pass;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.BackEnd;
import hvx.align.group.AlignGroups;
import hvx.align.pipeline.AlignStreams;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.Intrinsic;
import hvx.core.transform.DeadCode;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.ListIterable;

/** The align-vectors transform of one function: streams first, then groups in all that is left. */
public record AlignVectors(TargetOverride override, BackEnd backEnd, boolean always) {
    /** Sees each finding before the IR that it speaks of is changed. */
    public interface Observer {
        void addresses(AddressInfo info);

        void loops(ListIterable<AlignStreams.Plan> plans);

        void groups(ListIterable<AlignGroups.Plan> plans);
    }

    public void run(Function function, Observer observer) {
        Target target = override.applyTo(function.statedTarget());
        AddressInfo info = new AddressInfo(function, target);
        observer.addresses(info);
        if (!function.mayUseHvx(override)) {
            observer.groups(AlignGroups.refuseAll(info));
            return;
        }
        AlignStreams streams = new AlignStreams(info, backEnd, always);
        ListIterable<AlignStreams.Plan> loops = streams.plan();
        observer.loops(loops);
        if (streams.apply(loops)) {
            info = new AddressInfo(function, target);
        }
        alignGroups(function, info, observer::groups);
    }

    /** Realigns only the loops that store under a mask. Once such a store is expanded, it is no stream any more. */
    public void runOnMaskedLoops(Function function, Observer observer) {
        if (function.instructions().anySatisfy(each -> each.calls(Intrinsic.MASKED_STORE))) {
            AddressInfo info = new AddressInfo(function, override.applyTo(function.statedTarget()));
            AlignStreams streams = new AlignStreams(info, backEnd, always);
            ListIterable<AlignStreams.Plan> loops = streams.plan().select(plan -> plan.streams().stream()
                    .anyMatch(found -> found.members().anySatisfy(Access::isMasked)));
            observer.loops(loops);
            streams.apply(loops);
        }
    }

    /** Carries no stream, to show what carrying is worth. */
    public void runOnGroups(Function function) {
        alignGroups(function, new AddressInfo(function, override.applyTo(function.statedTarget())), plans -> {});
    }

    private void alignGroups(Function function, AddressInfo info, Consumer<ListIterable<AlignGroups.Plan>> observer) {
        AlignGroups groups = new AlignGroups(info, always);
        ListIterable<AlignGroups.Plan> plans = groups.plan();
        observer.accept(plans);
        groups.apply(plans);
        if (function.isChanged()) {
            DeadCode.eraseFrom(function);
        }
    }
}
