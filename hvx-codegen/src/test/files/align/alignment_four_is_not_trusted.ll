; run: align
; option: always
; remark: load <32 x i32> at %a; alignment 1, needs 128
; remark: store <32 x i32> at %out; alignment 8, needs 128
define void @f(ptr %out, ptr %a) {
  %x = load <32 x i32>, ptr %a, align 4
  store <32 x i32> %x, ptr %out, align 8
  ret void
}
