; A block is loaded from an object that is smaller than it, between two stores that LLVM must not drop or move.
@variable = internal global [20 x i8] zeroinitializer, align 16
@constant = internal constant [19 x i8] c"abcdefghijklmnopqrs"

define void @on_the_stack(ptr noalias %out, ptr noalias %in) {
  %slot = alloca [20 x i8]
  call void @llvm.memcpy.p0.p0.i32(ptr %slot, ptr %in, i32 20, i1 false)
  store i8 5, ptr %slot
  %bytes = load <20 x i8>, ptr %slot, align 1
  store <20 x i8> %bytes, ptr %out, align 1
  ret void
}

define void @in_globals(ptr noalias %out, ptr noalias %other) {
  store i8 5, ptr @variable
  %bytes = load <20 x i8>, ptr @variable, align 16
  store i8 6, ptr @variable
  %letters = load <19 x i8>, ptr @constant, align 1
  store <20 x i8> %bytes, ptr %out, align 1
  store <19 x i8> %letters, ptr %other, align 1
  ret void
}

define internal void @copy(ptr noalias %out, ptr noalias dereferenceable(20) %in) {
  %bytes = load <20 x i8>, ptr %in, align 1
  store <20 x i8> %bytes, ptr %out, align 1
  ret void
}

define void @after_inlining(ptr noalias %out, ptr noalias %in) {
  %slot = alloca [20 x i8]
  call void @llvm.memcpy.p0.p0.i32(ptr %slot, ptr %in, i32 20, i1 false)
  call void @copy(ptr %out, ptr %slot)
  ret void
}

; The last block starts before the byte that its address was made from.
define void @below_the_masked_address(ptr noalias %out, ptr noalias %in) {
  %middle = getelementptr i8, ptr %in, i32 120
  store i8 1, ptr %middle
  %first = load <128 x i8>, ptr %in, align 1
  %next = getelementptr i8, ptr %in, i32 128
  %rest = load <16 x i8>, ptr %next, align 1
  store i8 2, ptr %middle
  store <128 x i8> %first, ptr %out, align 1
  %end = getelementptr i8, ptr %out, i32 128
  store <16 x i8> %rest, ptr %end, align 1
  ret void
}
