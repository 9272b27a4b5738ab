; case: rows get an aligned copy
; run: align
; argument: rows 1 6
; argument: pitch 126 130
; remark: realigned loop %loop: a copy with aligned accesses runs if a test finds them aligned
; count: 1 store <32 x i32> .*align 128
define void @f(ptr noalias %out, ptr %a, i32 %rows, i32 %pitch) {
entry:
  br label %loop
loop:
  %y = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = mul i32 %y, %pitch
  %from = getelementptr i8, ptr %a, i32 %at
  %to = getelementptr i8, ptr %out, i32 %at
  %x = load <32 x i32>, ptr %from, align 1
  store <32 x i32> %x, ptr %to, align 1
  %next = add nsw i32 %y, 1
  %more = icmp slt i32 %next, %rows
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; case: a loop that its arithmetic bounds is left
; run: align
; argument: rows 1 6
; remark: left loop %loop: realigning would not pay: were all its own accesses aligned
; reject: , align 12[8]
define <32 x i32> @f(ptr %a, i32 %rows, i32 %pitch) {
entry:
  br label %loop
loop:
  %y = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <32 x i32> [ zeroinitializer, %entry ], [ %total, %loop ]
  %at = mul i32 %y, %pitch
  %from = getelementptr i8, ptr %a, i32 %at
  %x = load <32 x i32>, ptr %from, align 1
  %square = mul <32 x i32> %x, %x
  %cube = mul <32 x i32> %square, %x
  %fourth = mul <32 x i32> %cube, %x
  %total = add <32 x i32> %sum, %fourth
  %next = add nsw i32 %y, 1
  %more = icmp slt i32 %next, %rows
  br i1 %more, label %loop, label %exit
exit:
  ret <32 x i32> %total
}
