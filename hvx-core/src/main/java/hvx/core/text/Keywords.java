package hvx.core.text;

import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Opcode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;

/** The closed sets of words in the IR of LLVM 19 to 22. */
final class Keywords {
    static final Map<String, Opcode> OPCODES = bySpelling(Opcode.values());
    static final Map<String, Flag> FLAGS = bySpelling(Flag.values());
    static final Map<String, Detail.Comparison> COMPARISONS = bySpelling(Detail.Comparison.values());

    /** What may stand between the start of a function or variable and its type. */
    static final Set<String> LINKAGE = words("""
            private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr
            external dso_local dso_preemptable default hidden protected dllimport dllexport thread_local unnamed_addr
            local_unnamed_addr externally_initialized""");

    static final Set<String> SANITIZER_MARKS =
            words("no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit sanitize_memtag");

    static final Set<String> ORDERINGS = words("unordered monotonic acquire release acq_rel seq_cst");

    static final Set<String> ATOMIC_OPERATIONS = words("""
            xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin fmaximum fminimum uinc_wrap udec_wrap
            usub_cond usub_sat""");

    static final Set<String> ATTRIBUTES = words("""
            align alignstack allocalign allockind allocptr allocsize alwaysinline argmemonly builtin byref byval
            captures cold convergent coro_elide_safe coro_only_destroy_when_complete dead_on_return dead_on_unwind
            dereferenceable dereferenceable_or_null disable_sanitizer_instrumentation elementtype fn_ret_thunk_extern
            hot hybrid_patchable immarg inaccessiblemem_or_argmemonly inaccessiblememonly inalloca initializes
            inlinehint inreg jumptable memory minsize mustprogress naked nest noalias nobuiltin nocallback nocapture
            nocf_check nocreateundeforpoison nodivergencesource noduplicate noext nofpclass nofree noimplicitfloat
            noinline nomerge nonlazybind nonnull noprofile norecurse noredzone noreturn nosanitize_bounds
            nosanitize_coverage nosync noundef nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize
            preallocated presplitcoroutine range readnone readonly returned returns_twice safestack sanitize_address
            sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability
            sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack signext
            skipprofile speculatable speculative_load_hardening sret ssp sspreq sspstrong strictfp swiftasync
            swifterror swiftself uwtable vscale_range willreturn writable writeonly zeroext""");

    private Keywords() {}

    static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" "));
    }

    private static <E> Map<String, E> bySpelling(E[] values) {
        Map<String, E> table = new HashMap<>();
        for (E value : values) {
            table.put(String.valueOf(value), value);
        }
        return Map.copyOf(table);
    }

    /** Takes the flags that stand after an opcode. */
    static ImmutableSet<Flag> readFlags(IrLexer in) {
        ImmutableSet<Flag> flags = Sets.immutable.empty();
        while (in.at(IrToken.WORD)) {
            Flag flag = FLAGS.get(in.text());
            if (flag == null) {
                break;
            }
            flags = flags.newWith(flag);
            in.advance();
        }
        return flags;
    }
}
