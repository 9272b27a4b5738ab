; run: lower
; passes: matrices shuffles
; target: v68 64
; Too large to unroll, and neither its left operand nor its result is in memory.
; remark: with 2 of its matrices on the stack
define void @f(ptr noalias %out, ptr %a, ptr %b) {
  %x = call <384 x i32> @llvm.matrix.column.major.load.v384i32.i32(ptr align 4 %a, i32 16, i1 false, i32 16, i32 24)
  %y = call <576 x i32> @llvm.matrix.column.major.load.v576i32.i32(ptr align 4 %b, i32 24, i1 false, i32 24, i32 24)
  %n = sub <384 x i32> zeroinitializer, %x
  %p = call <384 x i32> @llvm.matrix.multiply.v384i32.v384i32.v576i32(<384 x i32> %n, <576 x i32> %y, i32 16, i32 24, i32 24)
  %q = add <384 x i32> %p, %x
  call void @llvm.matrix.column.major.store.v384i32.i32(<384 x i32> %q, ptr align 4 %out, i32 16, i1 false, i32 16, i32 24)
  ret void
}
