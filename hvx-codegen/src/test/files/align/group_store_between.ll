; run: align
; option: always
; remark: %a + 128, offset 0, run-time shift
define void @f(ptr %out, ptr %a) {
  %x = load <32 x i32>, ptr %a, align 1
  store <32 x i32> %x, ptr %out, align 1
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  store <32 x i32> %y, ptr %out, align 1
  ret void
}
