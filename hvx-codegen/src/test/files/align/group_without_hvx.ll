; run: align
; option: always
; remark: the function's target features lack HVX
; count: 0 V6
define void @f(ptr align 128 %out, ptr %a) "target-features"="+v66" {
  %x = load <32 x i32>, ptr %a, align 1
  %second = getelementptr i8, ptr %a, i32 128
  %y = load <32 x i32>, ptr %second, align 1
  %sum = add <32 x i32> %x, %y
  store <32 x i32> %sum, ptr %out, align 128
  ret void
}
