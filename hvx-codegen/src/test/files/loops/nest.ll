; run: compile
; passes:
; argument: n 1 14
; The inner two of three loops are counted by the hardware.
; remark: besides its inner loops
; expect: :endloop0
; expect: :endloop1
define void @f(ptr noalias %out, i32 %n) {
entry:
  br label %plane
plane:
  %z = phi i32 [ 0, %entry ], [ %z.next, %plane.end ]
  br label %row
row:
  %y = phi i32 [ 0, %plane ], [ %y.next, %row.end ]
  %start = add i32 %y, %z
  br label %column
column:
  %x = phi i32 [ 0, %row ], [ %x.next, %column ]
  %at = getelementptr i32, ptr %out, i32 %x
  %old = load i32, ptr %at
  %new = add i32 %old, %start
  store i32 %new, ptr %at
  %x.next = add nuw i32 %x, 1
  %x.done = icmp eq i32 %x.next, %n
  br i1 %x.done, label %row.end, label %column
row.end:
  %y.next = add nuw i32 %y, 1
  %y.done = icmp eq i32 %y.next, 3
  br i1 %y.done, label %plane.end, label %row
plane.end:
  %z.next = add nuw i32 %z, 1
  %z.done = icmp eq i32 %z.next, 2
  br i1 %z.done, label %exit, label %plane
exit:
  ret void
}
