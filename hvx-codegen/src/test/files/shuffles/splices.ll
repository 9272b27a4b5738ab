; case: the element before is loaded again
; run: lower
; passes: shuffles
; target: v68 64
; count: 2 load <16 x i32>
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  %first.at = getelementptr i32, ptr %a, i32 -1
  %first = load i32, ptr %first.at
  %start = insertelement <16 x i32> poison, i32 %first, i32 15
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi <16 x i32> [ %start, %entry ], [ %now, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %now = load <16 x i32>, ptr %from, align 4
  %earlier = shufflevector <16 x i32> %before, <16 x i32> %now, <16 x i32> <i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30>
  %step = sub <16 x i32> %now, %earlier
  %to = getelementptr inbounds i32, ptr %out, i32 %i
  store <16 x i32> %step, ptr %to, align 4
  %next = add nuw nsw i32 %i, 16
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; case: not if the loop may overwrite it
; run: lower
; passes: shuffles
; target: v68 64
; count: 1 load <16 x i32>
define void @f(ptr %out, ptr %a, i32 %n) {
entry:
  %first.at = getelementptr i32, ptr %a, i32 -1
  %first = load i32, ptr %first.at
  %start = insertelement <16 x i32> poison, i32 %first, i32 15
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi <16 x i32> [ %start, %entry ], [ %now, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %now = load <16 x i32>, ptr %from, align 4
  %earlier = shufflevector <16 x i32> %before, <16 x i32> %now, <16 x i32> <i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30>
  %step = sub <16 x i32> %now, %earlier
  %to = getelementptr inbounds i32, ptr %out, i32 %i
  store <16 x i32> %step, ptr %to, align 4
  %next = add nuw nsw i32 %i, 16
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; case: not if it is overwritten before the loop
; run: lower
; passes: shuffles
; target: v68 64
; count: 1 load <16 x i32>
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  %first.at = getelementptr i32, ptr %a, i32 -1
  %first = load i32, ptr %first.at
  store i32 7, ptr %first.at
  %start = insertelement <16 x i32> poison, i32 %first, i32 15
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi <16 x i32> [ %start, %entry ], [ %now, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %now = load <16 x i32>, ptr %from, align 4
  %earlier = shufflevector <16 x i32> %before, <16 x i32> %now, <16 x i32> <i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30>
  %step = sub <16 x i32> %now, %earlier
  %to = getelementptr inbounds i32, ptr %out, i32 %i
  store <16 x i32> %step, ptr %to, align 4
  %next = add nuw nsw i32 %i, 16
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; case: not if the first comes from elsewhere
; run: lower
; passes: shuffles
; target: v68 64
; count: 1 load <16 x i32>
define void @f(ptr noalias %out, ptr %a, i32 %n) {
entry:
  %first.at = getelementptr i32, ptr %a, i32 -2
  %first = load i32, ptr %first.at
  %start = insertelement <16 x i32> poison, i32 %first, i32 15
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi <16 x i32> [ %start, %entry ], [ %now, %loop ]
  %from = getelementptr inbounds i32, ptr %a, i32 %i
  %now = load <16 x i32>, ptr %from, align 4
  %earlier = shufflevector <16 x i32> %before, <16 x i32> %now, <16 x i32> <i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30>
  %step = sub <16 x i32> %now, %earlier
  %to = getelementptr inbounds i32, ptr %out, i32 %i
  store <16 x i32> %step, ptr %to, align 4
  %next = add nuw nsw i32 %i, 16
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
