; run: lower
; passes: types
; Past 16 registers, a long sequence is emitted once, in a loop. So is the work that is done a lane at a time.
; remark: an operation on <530 x float> is a loop over its registers
; count: 1 V6.vmpyewuh.64
; count: 32 frem float
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b) "target-cpu"="hexagonv73" {
  %x = load <530 x float>, ptr %a, align 4
  %y = load <530 x float>, ptr %b, align 4
  %p = fmul <530 x float> %x, %y
  %r = frem <530 x float> %p, %y
  store <530 x float> %r, ptr %out, align 4
  ret void
}
