; run: lower
; passes: matrices shuffles
; target: v68 64
; The result overwrites the left operand, which is copied first.
; remark: after 2 overlap tests
; count: 2 alloca
define void @f(ptr %a, ptr %b) {
  %x = call <720 x i32> @llvm.matrix.column.major.load.v720i32.i32(ptr align 4 %a, i32 40, i1 false, i32 40, i32 18)
  %y = call <324 x i32> @llvm.matrix.column.major.load.v324i32.i32(ptr align 4 %b, i32 18, i1 false, i32 18, i32 18)
  %p = call <720 x i32> @llvm.matrix.multiply.v720i32.v720i32.v324i32(<720 x i32> %x, <324 x i32> %y, i32 40, i32 18, i32 18)
  call void @llvm.matrix.column.major.store.v720i32.i32(<720 x i32> %p, ptr align 4 %a, i32 40, i1 false, i32 40, i32 18)
  ret void
}
