; A scalar store overwrites part of an earlier vector store, which llc would let win in one packet.
define void @same_object(ptr %out, i32 %value) {
  store <32 x i32> splat (i32 1), ptr %out, align 128
  %inside = getelementptr i8, ptr %out, i32 8
  store i32 %value, ptr %inside, align 4
  ret void
}

define void @through_memset(ptr %out, <32 x i32> %vector) {
  store <32 x i32> %vector, ptr %out, align 128
  call void @llvm.memset.p0.i32(ptr align 8 %out, i8 0, i32 16, i1 false)
  ret void
}

define void @under_a_branch(ptr %out, <32 x i32> %vector, i32 %value) {
entry:
  %wanted = icmp sgt i32 %value, 3
  store <32 x i32> %vector, ptr %out, align 128
  br i1 %wanted, label %then, label %done

then:
  store i32 %value, ptr %out, align 4
  br label %done

done:
  ret void
}

define void @in_the_next_iteration(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop

loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %word = getelementptr i32, ptr %out, i32 %index
  store i32 %index, ptr %word, align 4
  %from = getelementptr <32 x i32>, ptr %in, i32 %index
  %vector = load <32 x i32>, ptr %from, align 128
  %before = getelementptr <32 x i32>, ptr %out, i32 %index
  store <32 x i32> %vector, ptr %before, align 128
  %next = add i32 %index, 1
  %more = icmp slt i32 %next, 3
  br i1 %more, label %loop, label %done

done:
  ret void
}

define internal void @set(ptr %out, i32 %value) {
  store i32 %value, ptr %out, align 4
  ret void
}

define void @after_inlining(ptr %out, <32 x i32> %vector, i32 %value) {
  store <32 x i32> %vector, ptr %out, align 128
  call void @set(ptr %out, i32 %value)
  ret void
}
