; LLVM would make a short or masked vector access of each of these.
define void @wide_integer(ptr noalias %out, ptr noalias %in) {
  %bits = load i256, ptr %in, align 1
  %bytes = bitcast i256 %bits to <32 x i8>
  %sum = add <32 x i8> %bytes, splat (i8 1)
  %result = bitcast <32 x i8> %sum to i256
  store i256 %result, ptr %out, align 1
  ret void
}

define void @aggregate(ptr noalias %out, ptr noalias %in) {
  %pair = load { <64 x i8>, [2 x <32 x i8>] }, ptr %in, align 1
  store { <64 x i8>, [2 x <32 x i8>] } %pair, ptr %out, align 1
  ret void
}

define void @conditional_copy(ptr noalias %out, ptr noalias %in) {
entry:
  br label %loop

loop:
  %index = phi i32 [ 0, %entry ], [ %next, %latch ]
  %from = getelementptr inbounds i8, ptr %in, i32 %index
  %byte = load i8, ptr %from
  %skip = icmp ult i8 %byte, 254
  br i1 %skip, label %latch, label %copy

copy:
  %to = getelementptr inbounds i8, ptr %out, i32 %index
  store i8 %byte, ptr %to
  br label %latch

latch:
  %next = add nuw nsw i32 %index, 1
  %more = icmp ult i32 %next, 1024
  br i1 %more, label %loop, label %done

done:
  ret void
}

; The stated alignment is not to be trusted, for the whole or for a lane.
define i32 @one_lane(ptr %in) {
  %words = load <32 x i32>, ptr %in, align 4
  %word = extractelement <32 x i32> %words, i32 5
  ret i32 %word
}
