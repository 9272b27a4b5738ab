; run: align
; remark: load <32 x i32> at %a + 2 * %stride + 264; alignment 1, needs 128
; remark: store <32 x i32> at %out - 3; alignment 1, needs 128
define void @f(ptr %out, ptr %a, i32 %stride) {
  %row = getelementptr i16, ptr %a, i32 %stride
  %field = getelementptr { i64, [8 x [32 x i32]] }, ptr %row, i32 0, i32 1, i32 2
  %x = load <32 x i32>, ptr %field, align 1
  %number = ptrtoint ptr %out to i32
  %less = sub i32 %number, 3
  %to = inttoptr i32 %less to ptr
  store <32 x i32> %x, ptr %to, align 1
  ret void
}
