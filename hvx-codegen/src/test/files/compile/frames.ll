; run: compile
; passes:
; option: pic
; expect: r29 = and\(r29,#-\d+\)
; argument: n 1 300
%wide = type { [40 x i32] }
%small = type { i8, i16 }

define internal i32 @by_value(i32 %a, ptr byval(%wide) align 4 %w, ptr byval(%small) align 2 %s, i64 %b) noinline {
  %last = getelementptr i32, ptr %w, i32 39
  %x = load i32, ptr %last
  store i32 0, ptr %last
  %field = getelementptr %small, ptr %s, i32 0, i32 1
  %y = load i16, ptr %field
  %y.wide = sext i16 %y to i32
  %low = trunc i64 %b to i32
  %ab = mul i32 %a, %low
  %xy = add i32 %x, %y.wide
  %r = xor i32 %ab, %xy
  ret i32 %r
}

define i32 @dynamic(ptr align 4 %p, ptr noalias %out, i32 %n) {
  %vector = alloca <32 x i32>, align 128
  %large = alloca [20000 x i8], align 4
  %v = load <32 x i32>, ptr %p, align 1
  store <32 x i32> %v, ptr %vector
  %mark = call ptr @llvm.stacksave.p0()
  %bytes = alloca i8, i32 %n, align 16
  call void @llvm.memcpy.p0.p0.i32(ptr %bytes, ptr %p, i32 %n, i1 false)
  %far = getelementptr i8, ptr %large, i32 %n
  call void @llvm.memset.p0.i32(ptr %far, i8 7, i32 3, i1 false)
  %r = call i32 @by_value(i32 %n, ptr byval(%wide) align 4 %p, ptr byval(%small) align 2 %p, i64 -5)
  call void @llvm.memcpy.p0.p0.i32(ptr %out, ptr %bytes, i32 %n, i1 false)
  call void @llvm.stackrestore.p0(ptr %mark)
  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %far, i32 3, i1 false)
  %again = load <32 x i32>, ptr %vector
  %beyond = getelementptr i8, ptr %out, i32 512
  store <32 x i32> %again, ptr %beyond, align 1
  ret i32 %r
}
