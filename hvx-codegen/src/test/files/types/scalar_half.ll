; run: lower
; passes: types
; Scalar halves are rounded as IEEE 754 says, with no library call.
; count: 0 @__
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = load half, ptr %a, align 1
  %y = load half, ptr %b, align 1
  %p = fmul half %x, %y
  %s = fdiv half %p, %y
  %nan = fcmp uno half %s, %s
  %r = select i1 %nan, half 0xH0000, half %s
  store half %r, ptr %out, align 1
  ret void
}
