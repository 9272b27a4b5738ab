; run: compile
; passes:
; option: pic
; reject: vmem
define void @copy(ptr noalias %to, ptr noalias %from) {
  call void @llvm.memcpy.p0.p0.i32(ptr align 128 %to, ptr align 128 %from, i32 256, i1 false)
  ret void
}

define void @move(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %from, i32 128, i1 false)
  ret void
}

define <2 x i32> @fill(ptr %to, <2 x i32> %pair) {
  call void @llvm.memset.p0.i32(ptr align 4 %to, i8 0, i32 256, i1 false)
  call void @llvm.memset.inline.p0.i32(ptr align 4 %to, i8 1, i32 200, i1 false)
  ret <2 x i32> %pair
}
