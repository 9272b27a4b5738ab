; run: compile
; passes:
; option: pic
; expect: memw\(r0\+#4\) -= #3
; expect: memh\(r\d+\+#0\) \|= r
; reject: memb\(.*\) \+=
define void @tally(ptr %p, ptr %q, i32 %at, i16 %bits) {
  %second = getelementptr i32, ptr %p, i32 1
  %count = load i32, ptr %second
  %less = add i32 %count, -3
  store i32 %less, ptr %second
  %flags = load i16, ptr %q
  %more = or i16 %bits, %flags
  store i16 %more, ptr %q
  ; The store between may hit the same byte.
  %byte = load i8, ptr %p
  store i8 9, ptr %q
  %next = add i8 %byte, 1
  store i8 %next, ptr %p
  ret void
}
