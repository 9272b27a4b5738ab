; run: align
; remark: llc would touch stray blocks for a masked or partial vector
; count: 0 ^  store
; count: 2 vS32b.qpred
define void @f(ptr %out) {
  store <24 x i8> splat (i8 5), ptr %out, align 1
  ret void
}
