; run: lower
; passes: types
; Arithmetic on halves, and a sum that may be regrouped.
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv73" {
  %x = load <72 x i8>, ptr %a, align 1
  %y = load <72 x i8>, ptr %b, align 1
  %lx = lshr <72 x i8> %x, splat (i8 5)
  %fx = uitofp <72 x i8> %lx to <72 x half>
  %m = fmul <72 x half> %fx, splat (half 0xH3800)
  %s = fadd <72 x half> %m, splat (half 0xH4000)
  %r = call reassoc half @llvm.vector.reduce.fadd.v72f16(half 0xH3C00, <72 x half> %s)
  store half %r, ptr %out, align 1
  ret void
}

declare half @llvm.vector.reduce.fadd.v72f16(half, <72 x half>)
