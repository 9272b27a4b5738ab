; run: lower
; passes: matrices shuffles
; target: v68 64
; Without reassoc, floats are added in order.
; count: 0 reduce
; count: 4 fadd
define void @f(ptr %out, ptr %a, ptr %b) {
  %x = call <5 x float> @llvm.matrix.column.major.load.v5f32.i32(ptr align 4 %a, i32 1, i1 false, i32 1, i32 5)
  %y = call <5 x float> @llvm.matrix.column.major.load.v5f32.i32(ptr align 4 %b, i32 5, i1 false, i32 5, i32 1)
  %p = call <1 x float> @llvm.matrix.multiply.v1f32.v5f32.v5f32(<5 x float> %x, <5 x float> %y, i32 1, i32 5, i32 1)
  call void @llvm.matrix.column.major.store.v1f32.i32(<1 x float> %p, ptr align 4 %out, i32 1, i1 false, i32 1, i32 1)
  ret void
}
