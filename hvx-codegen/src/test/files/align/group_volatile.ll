; run: align
; option: always
; remark: a volatile or atomic access stays as it is
; remark: %a + 128, offset 0, run-time shift
; count: 1 store volatile .* align 1$
define void @f(ptr %out, ptr %a) {
  %x = load <32 x i32>, ptr %a, align 1
  store volatile <32 x i32> %x, ptr %out, align 1
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  store <32 x i32> %y, ptr %out, align 1
  ret void
}
