package hvx.codegen.loop;

import hvx.codegen.loop.Draft.Vector;
import hvx.core.api.Source;

/** Writes a loop that widens bytes to even and odd lanes and joins them again. Now and then it treats them unlike. */
final class RandomEvenOdd {
    private final Draft draft;
    private final Vector register;
    private final Vector pair;

    RandomEvenOdd(Draft draft) {
        this.draft = draft;
        this.register = draft.register();
        this.pair = new Vector(2 * register.lanes(), Integer.BYTES);
    }

    Source write() {
        draft.line("br label %loop");
        draft.label("loop");
        draft.line("%i = phi i32 [ 0, %entry ], [ %next, %loop ]");
        String wide = widen(
                typed(draft.load(register, draft.offset("%a", "%i"))),
                typed(draft.load(register, draft.offset(draft.oneOf("%a", "%b"), draft.value("add i32 %i, 3")))));
        String even = typed(draft.intrinsic(register, "lo", wide));
        String odd = typed(draft.intrinsic(register, "hi", wide));
        for (int steps = draft.random.nextInt(3); steps > 0; steps--) {
            String name = draft.oneOf("vaddh", "vmaxh", "vxor", "vaddw", "vmpyihb", "vmpyiwb", "vmpyiwh", "vdmpyhb");
            String operand = name.contains("mpy") ? scalar() : splat();
            even = typed(draft.intrinsic(register, name, even, operand));
            odd = draft.oneIn(8) ? odd : typed(draft.intrinsic(register, name, odd, operand));
        }
        join(draft.oneIn(8) ? even + ", " + odd : odd + ", " + even);
        if (draft.oneIn(8)) {
            draft.line("store", even, ", ptr", draft.offset("%more", "%i"), ", align 1");
        }
        draft.line("%next = add nsw i32 %i,", register.bytes());
        draft.line("br i1", draft.value("icmp slt i32 %next, %n"), ", label %loop, label %exit");
        draft.label("exit");
        draft.line("ret i32 0");
        return draft.finish("ptr noalias %out, ptr %a, ptr %b, ptr noalias %more, i32 %n");
    }

    private String widen(String x, String y) {
        String first =
                switch (draft.random.nextInt(4)) {
                    case 0 -> draft.intrinsic(pair, draft.oneOf("vaddubh", "vmpyubv", "vmpyhv"), x, y);
                    case 1 -> draft.intrinsic(pair, "vsububh", x, splat());
                    case 2 ->
                        draft.intrinsic(pair, "vmpabus", pair + draft.intrinsic(pair, "vcombine", x, y), scalar());
                    default -> draft.intrinsic(pair, "vmpybus", x, scalar());
                };
        return pair + (draft.oneIn(2) ? first : draft.intrinsic(pair, "vmpybus.acc", pair + first, y, scalar()));
    }

    private void join(String halves) {
        if (draft.oneIn(3)) {
            String zipped =
                    pair + draft.intrinsic(pair, "vshuffvdd", halves, draft.oneOf("i32 -2", "i32 -2", "i32 -4"));
            String to = draft.offset("%out", draft.value("shl i32 %i, 1"));
            draft.store(register, draft.intrinsic(register, "lo", zipped), to);
            draft.store(register, draft.intrinsic(register, "hi", zipped), draft.offset(to, register.bytes()));
        } else {
            String name = draft.oneOf("vshuffeb", "vshuffob", "vsathub", "vroundhb", "vshufoh");
            draft.store(register, draft.intrinsic(register, name, halves), draft.offset("%out", "%i"));
        }
    }

    private String splat() {
        return typed(draft.intrinsic(register, "lvsplatw", scalar()));
    }

    private String scalar() {
        return "i32 " + draft.oneOf(0x03030303, 0x05050505, 0x07070707, 0x01020102, 0x01020304);
    }

    private String typed(String value) {
        return register + value;
    }
}
