; run: compile
; passes:
; option: pic
; Only stack slots are loaded and stored, so nothing here looks illegal to llc.
define i32 @pair(<64 x i32> %pair) {
  %slot = alloca <64 x i32>, align 256
  store <64 x i32> %pair, ptr %slot
  %r = call i32 @last(ptr %slot)
  ret i32 %r
}

define i32 @short(ptr %from) {
  %slot = alloca [64 x i32], align 32
  %copy = alloca [64 x i32], align 32
  call void @fill(ptr %slot, ptr %copy, ptr %from)
  %v = load <8 x i32>, ptr %slot
  store <8 x i32> %v, ptr %copy
  %r = load i32, ptr %copy
  ret i32 %r
}

define internal i32 @last(ptr %p) noinline {
  %at = getelementptr i32, ptr %p, i32 63
  %r = load i32, ptr %at
  ret i32 %r
}

define internal void @fill(ptr %slot, ptr %copy, ptr %from) noinline {
  %v = load <8 x i32>, ptr %from, align 1
  store <8 x i32> %v, ptr %slot, align 1
  store i32 0, ptr %copy
  ret void
}
