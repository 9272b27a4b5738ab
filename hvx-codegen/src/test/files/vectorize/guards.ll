; case: a counter that is first needed under a shared condition is still there after it
; run: compile
; argument: n 1 3000
; argument: flag 0 1
; remark: vectorized loop %loop
define void @f(ptr noalias %out, ptr noalias %more, i32 %n, i32 %flag) {
entry:
  %both = icmp ne i32 %flag, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %always ]
  br i1 %both, label %sometimes, label %always
sometimes:
  %extra = getelementptr i8, ptr %more, i32 %i
  store i8 1, ptr %extra
  br label %always
always:
  %to = getelementptr i8, ptr %out, i32 %i
  store i8 2, ptr %to
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; case: the idle lanes of the last step do not divide
; run: lower
; passes: vectorize
; argument: n 1 3000
; remark: vectorized loop %loop
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i8, ptr %a, i32 %i
  %x = load i8, ptr %from
  %left = sub i32 %n, %i
  %wide = zext i8 %x to i32
  %share = udiv i32 %wide, %left
  %to = getelementptr i32, ptr %out, i32 %i
  store i32 %share, ptr %to
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; case: a load that ignores its condition takes no address from a block that was skipped
; run: lower
; argument: n 1 3000
; argument: flag 0 1
; remark: vectorized loop %loop
define void @f(ptr noalias %out, ptr noalias %more, ptr %a, ptr %b, i32 %n, i32 %flag) {
entry:
  %wanted = icmp ne i32 %flag, 0
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %always ]
  br i1 %wanted, label %outer, label %always
outer:
  %again = getelementptr i8, ptr %a, i32 %i
  %extra = getelementptr i8, ptr %more, i32 %i
  %keys = getelementptr i8, ptr %b, i32 %i
  %key = load i8, ptr %keys
  %odd = trunc i8 %key to i1
  br i1 %odd, label %inner, label %always
inner:
  %y = load i8, ptr %again
  store i8 %y, ptr %extra
  br label %always
always:
  %from = getelementptr i8, ptr %a, i32 %i
  %x = load i8, ptr %from
  %to = getelementptr i8, ptr %out, i32 %i
  store i8 %x, ptr %to
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; case: stores that end every branch need no mask
; run: lower
; passes: vectorize
; remark: the stores of its branches become one
; reject: V6\.extractw
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %from = getelementptr i8, ptr %a, i32 %i
  %x = load i8, ptr %from
  %small = icmp ult i8 %x, 9
  br i1 %small, label %low, label %high
low:
  %to = getelementptr i8, ptr %out, i32 %i
  store i8 9, ptr %to
  br label %join
high:
  %same = getelementptr i8, ptr %out, i32 %i
  store i8 %x, ptr %same
  br label %join
join:
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
