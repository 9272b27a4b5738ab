; run: compile
; passes:
; option: pic
; expect: loop0\(
; expect: loop1\(
; expect: memh\(r\d+\+\+#2\)
; argument: rows 0 5
; argument: columns -2 9
define i32 @rows(ptr noalias %out, ptr %in, i32 %rows, i32 %columns) {
entry:
  %any = icmp ne i32 %rows, 0
  br i1 %any, label %row, label %done
row:
  %r = phi i32 [ 0, %entry ], [ %r.next, %row.end ]
  %start = mul i32 %r, 20
  br label %column
column:
  %c = phi i32 [ 0, %row ], [ %c.next, %column ]
  %index = add i32 %start, %c
  %from = getelementptr i16, ptr %in, i32 %index
  %to = getelementptr i16, ptr %out, i32 %index
  %value = load i16, ptr %from, align 2
  store i16 %value, ptr %to, align 2
  %c.next = add nsw i32 %c, 1
  %more = icmp slt i32 %c.next, %columns
  br i1 %more, label %column, label %row.end
row.end:
  %r.next = add nuw i32 %r, 1
  %last = icmp eq i32 %r.next, %rows
  br i1 %last, label %done, label %row
done:
  %count = phi i32 [ -1, %entry ], [ %c.next, %row.end ]
  ret i32 %count
}
