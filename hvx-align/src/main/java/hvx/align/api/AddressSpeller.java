package hvx.align.api;

import hvx.align.api.AlignReport.Address;
import hvx.align.api.AlignReport.Step;
import hvx.core.analysis.Linear;
import hvx.core.analysis.LinearTerm;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/** Spells sums as the addresses of a report. */
final class AddressSpeller {
    private final MutableMap<Linear, Address> symbolic = Maps.mutable.empty();

    Address of(Linear sum) {
        Address known = symbolic.getIfAbsentPutWithKey(sum.symbolic(), AddressSpeller::spell);
        return new Address(known.base(), known.terms(), sum.constant(), known.steps());
    }

    private static Address spell(Linear sum) {
        MutableList<LinearTerm> fixed =
                sum.terms().reject(LinearTerm.Steps.class::isInstance).toSortedListBy(AddressSpeller::name);
        LinearTerm base =
                fixed.detect(term -> sum.coefficient(term) == 1 && value(term).type() instanceof Type.Pointer);
        MutableList<Step> steps = sum.terms()
                .selectInstancesOf(LinearTerm.Steps.class)
                .collect(LinearTerm.Steps::loop)
                .toSortedListBy(loop -> loop.header().id())
                .distinct()
                .collect(loop -> new Step(loop.toString(), text(sum.step(loop))));
        return new Address(
                base == null ? "null" : name(base),
                List.copyOf(fixed.reject(term -> term.equals(base)).collect(term -> multiple(sum, term))),
                0,
                List.copyOf(steps));
    }

    private static String text(Linear sum) {
        MutableList<String> parts =
                sum.terms().collect(term -> multiple(sum, term)).toSortedList();
        if (parts.isEmpty() || sum.constant() != 0) {
            parts.add(String.valueOf(sum.constant()));
        }
        return parts.makeString(" + ");
    }

    private static String multiple(Linear sum, LinearTerm term) {
        return sum.coefficient(term) == 1 ? name(term) : sum.coefficient(term) + " * " + name(term);
    }

    private static String name(LinearTerm term) {
        Value value = value(term);
        if (term instanceof LinearTerm.Start) {
            return "start(" + value + ")";
        }
        return value instanceof Constant && !(value instanceof Global) ? "constant" : value.toString();
    }

    private static Value value(LinearTerm term) {
        return term instanceof LinearTerm.Start start ? start.phi() : ((LinearTerm.Symbol) term).value();
    }
}
