; run: lower
; passes: matrices shuffles
; target: v68 64
; A row times a column.
; remark: a dot product
; count: 1 llvm.vector.reduce.add
define void @f(ptr %out, ptr %a, ptr %b) {
  %x = call <16 x i32> @llvm.matrix.column.major.load.v16i32.i32(ptr align 4 %a, i32 1, i1 false, i32 1, i32 16)
  %y = call <16 x i32> @llvm.matrix.column.major.load.v16i32.i32(ptr align 4 %b, i32 16, i1 false, i32 16, i32 1)
  %p = call <1 x i32> @llvm.matrix.multiply.v1i32.v16i32.v16i32(<16 x i32> %x, <16 x i32> %y, i32 1, i32 16, i32 1)
  call void @llvm.matrix.column.major.store.v1i32.i32(<1 x i32> %p, ptr align 4 %out, i32 1, i1 false, i32 1, i32 1)
  ret void
}
