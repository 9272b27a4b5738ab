; run: compile
; passes:
; option: pic
; reject: call|jump mem
; argument: n 0 300
define void @long_copy(ptr noalias %to, ptr noalias %from) {
  call void @llvm.memcpy.inline.p0.p0.i32(ptr align 8 %to, ptr align 8 %from, i32 1007, i1 false)
  ret void
}

define void @misaligned_copy(ptr noalias %to, ptr noalias %from) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %from, i64 9, i1 false)
  ret void
}

define void @variable_copy(ptr noalias %to, ptr noalias %from, i32 %n) {
  call void @llvm.memcpy.inline.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 %n, i1 false)
  ret void
}

define void @long_fill(ptr %to, i8 %byte) {
  call void @llvm.memset.inline.p0.i32(ptr align 2 %to, i8 %byte, i32 301, i1 false)
  ret void
}

define void @variable_fill(ptr %to, i8 %byte, i32 %n) {
  call void @llvm.memset.inline.p0.i32(ptr align 8 %to, i8 %byte, i32 %n, i1 false)
  ret void
}

define <32 x i32> @beside_vectors(ptr noalias %to, ptr noalias %from, ptr noalias %other, <32 x i32> %v) {
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %to, ptr %from, i32 2000, i1 false)
  call void @llvm.memset.inline.p0.i32(ptr %other, i8 7, i32 1500, i1 false)
  ret <32 x i32> %v
}
