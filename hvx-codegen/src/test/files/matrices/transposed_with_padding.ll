; run: lower
; passes: matrices shuffles
; target: v68 64
; Columns of 15 are padded to 16, so that the layers of pair permutes apply.
; count: 31 vshuffvdd
define void @f(ptr %out, ptr %a) {
  %x = load <225 x i32>, ptr %a, align 4
  %t = call <225 x i32> @llvm.matrix.transpose.v225i32(<225 x i32> %x, i32 15, i32 15)
  store <225 x i32> %t, ptr %out, align 4
  ret void
}
