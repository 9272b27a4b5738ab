; run: lower
; passes: types
; A short vector is read from the blocks of its first and last byte, and written through masks.
; remark: widened to fill one register
; count: 2 load .*align 128
; count: 2 V6.vS32b.qpred
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %r = load <48 x i16>, ptr %a, align 1
  store <48 x i16> %r, ptr %out, align 1
  ret void
}
