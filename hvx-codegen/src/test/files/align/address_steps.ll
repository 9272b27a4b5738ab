; run: align
; Rows at a run-time stride, around a pointer that walks down.
; remark: load <32 x i32> at %a, step %stride in %row, step -128 in %column; alignment 1
; remark: realigned loop %column
define void @f(ptr noalias %out, ptr %a, i32 %stride, i8 %n) {
entry:
  %count = zext i8 %n to i32
  br label %row
row:
  %y = phi i32 [ 0, %entry ], [ %down, %end ]
  %skip = mul i32 %y, %stride
  %start = getelementptr i8, ptr %a, i32 %skip
  br label %column
column:
  %x = phi i32 [ 0, %row ], [ %right, %column ]
  %from = phi ptr [ %start, %row ], [ %lower, %column ]
  %value = load <32 x i32>, ptr %from, align 1
  %to = getelementptr <32 x i32>, ptr %out, i32 %x
  store <32 x i32> %value, ptr %to, align 1
  %lower = getelementptr i8, ptr %from, i32 -128
  %right = add nuw i32 %x, 1
  %more = icmp ult i32 %right, %count
  br i1 %more, label %column, label %end
end:
  %down = add i32 %y, 1
  %done = icmp eq i32 %down, 2
  br i1 %done, label %exit, label %row
exit:
  ret void
}
