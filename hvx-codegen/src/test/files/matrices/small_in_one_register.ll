; run: lower
; passes: matrices shuffles
; target: v68 64
; All four columns are worked on at once.
; remark: 4 at a time of its columns
; count: 4 fmul <16 x float>
; count: 0 fmuladd
define void @f(ptr %out, ptr %a, ptr %b) {
  %x = call <16 x float> @llvm.matrix.column.major.load.v16f32.i32(ptr align 4 %a, i32 4, i1 false, i32 4, i32 4)
  %y = call <16 x float> @llvm.matrix.column.major.load.v16f32.i32(ptr align 4 %b, i32 4, i1 false, i32 4, i32 4)
  %p = call <16 x float> @llvm.matrix.multiply.v16f32.v16f32.v16f32(<16 x float> %x, <16 x float> %y, i32 4, i32 4, i32 4)
  call void @llvm.matrix.column.major.store.v16f32.i32(<16 x float> %p, ptr align 4 %out, i32 4, i1 false, i32 4, i32 4)
  ret void
}
