; run: compile
; passes:
; option: pic
; The counter steps over zero unless n is a multiple of 4, and the other exit then ends the loop.
; argument: n 1 40
define i32 @blocks(ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %left = phi i32 [ %n, %entry ], [ %rest, %whole ]
  %to = phi ptr [ %out, %entry ], [ %next, %whole ]
  %enough = icmp ugt i32 %left, 3
  br i1 %enough, label %whole, label %part
whole:
  store i32 %left, ptr %to
  %next = getelementptr i32, ptr %to, i32 1
  %rest = add i32 %left, -4
  %end = icmp eq i32 %rest, 0
  br i1 %end, label %done, label %loop
part:
  store i8 1, ptr %to
  ret i32 %left
done:
  ret i32 0
}
