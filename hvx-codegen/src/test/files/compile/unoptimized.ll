; run: compile
; passes:
; option: pic
; Variables leave the stack, and the short branch becomes a select.
; expect: mux\(|if \(!?p\d(\.new)?\) r
; reject: allocframe
; reject: jump:
define i32 @clamp(i32 %x, i32 %limit) {
entry:
  %slot = alloca i32
  store i32 %x, ptr %slot
  %seen = load i32, ptr %slot
  %over = icmp sgt i32 %seen, %limit
  br i1 %over, label %cut, label %done
cut:
  %less = sub i32 %limit, 1
  store i32 %less, ptr %slot
  br label %done
done:
  %result = load i32, ptr %slot
  ret i32 %result
}
