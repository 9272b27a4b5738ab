; run: align
; An attribute, an assumption, an alloca, a global and a mask each prove what the access does not say.
; remark: the address is aligned, though the input does not say so
; count: 0 align 1$
; count: 0 V6
@table = global [256 x i8] zeroinitializer, align 128

define void @f(ptr align 128 %out, ptr %a, ptr %b) {
  %slot = alloca [128 x i8], align 128
  call void @llvm.assume(i1 true) [ "align"(ptr %a, i32 128) ]
  %x = load <32 x i32>, ptr %a, align 1
  store <32 x i32> %x, ptr %slot, align 1
  %number = ptrtoint ptr %b to i32
  %masked = and i32 %number, -128
  %block = inttoptr i32 %masked to ptr
  %y = load <32 x i32>, ptr %block, align 1
  store <32 x i32> %y, ptr getelementptr (i8, ptr @table, i32 128), align 1
  %z = load <32 x i32>, ptr %slot, align 1
  store <32 x i32> %z, ptr %out, align 1
  ret void
}

declare void @llvm.assume(i1)
