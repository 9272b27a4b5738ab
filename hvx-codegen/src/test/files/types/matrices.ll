; run: lower
; passes: types
; Matrix calls that no earlier pass took.
; count: 0 llvm.matrix
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %x = call <12 x i16> @llvm.matrix.column.major.load.v12i16.i32(ptr %a, i32 5, i1 false, i32 3, i32 4)
  %y = load <20 x i16>, ptr %b, align 1
  %p = call <15 x i16> @llvm.matrix.multiply.v15i16.v12i16.v20i16(<12 x i16> %x, <20 x i16> %y, i32 3, i32 4, i32 5)
  %t = call <15 x i16> @llvm.matrix.transpose.v15i16(<15 x i16> %p, i32 3, i32 5)
  call void @llvm.matrix.column.major.store.v15i16.i32(<15 x i16> %t, ptr %out, i32 9, i1 false, i32 5, i32 3)
  ret void
}

declare <12 x i16> @llvm.matrix.column.major.load.v12i16.i32(ptr, i32, i1, i32, i32)
declare <15 x i16> @llvm.matrix.multiply.v15i16.v12i16.v20i16(<12 x i16>, <20 x i16>, i32, i32, i32)
declare <15 x i16> @llvm.matrix.transpose.v15i16(<15 x i16>, i32, i32)
declare void @llvm.matrix.column.major.store.v15i16.i32(<15 x i16>, ptr, i32, i1, i32, i32)
