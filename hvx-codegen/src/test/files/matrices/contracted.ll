; run: lower
; passes: matrices shuffles
; target: v68 64
; Only the flag allows one rounding for a multiply and an add.
; count: 3 call contract <16 x float> @llvm.fmuladd
; count: 0 fadd
define void @f(ptr %out, ptr %a, ptr %b) {
  %small = load <16 x i8>, ptr %a, align 1
  %x = sitofp <16 x i8> %small to <16 x float>
  %y = fneg <16 x float> %x
  %p = call contract <16 x float> @llvm.matrix.multiply.v16f32.v16f32.v16f32(<16 x float> %x, <16 x float> %y, i32 4, i32 4, i32 4)
  call void @llvm.matrix.column.major.store.v16f32.i32(<16 x float> %p, ptr align 4 %out, i32 4, i1 false, i32 4, i32 4)
  ret void
}
