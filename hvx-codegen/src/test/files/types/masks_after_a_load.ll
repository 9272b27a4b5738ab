; run: lower
; passes: types

; case: the same bytes
; reject: V6\.extractw
define void @f(ptr noalias %out, ptr noalias %a) {
  %old = load <80 x i32>, ptr %out, align 1
  %new = load <80 x i32>, ptr %a, align 1
  %m = icmp ugt <80 x i32> %old, splat (i32 100)
  call void @llvm.masked.store.v80i32.p0(<80 x i32> %new, ptr align 1 %out, <80 x i1> %m)
  ret void
}

declare void @llvm.masked.store.v80i32.p0(<80 x i32>, ptr, <80 x i1>)

; case: less than a register, read under a mask
; reject: V6\.extractw
define void @f(ptr noalias %out, ptr noalias %a) {
  %all = load <48 x i8>, ptr %a, align 1
  %m = icmp slt <48 x i8> %all, zeroinitializer
  %some = call <48 x i8> @llvm.masked.load.v48i8.p0(ptr align 1 %a, <48 x i1> %m, <48 x i8> splat (i8 7))
  store <48 x i8> %some, ptr %out, align 1
  ret void
}

declare <48 x i8> @llvm.masked.load.v48i8.p0(ptr, <48 x i1>, <48 x i8>)

; case: fewer bytes
; remark: tests each block's mask at run time
define void @f(ptr noalias %out, ptr noalias %a) {
  %old = load <32 x i8>, ptr %out, align 1
  %new = load <32 x i32>, ptr %a, align 1
  %m = icmp eq <32 x i8> %old, zeroinitializer
  call void @llvm.masked.store.v32i32.p0(<32 x i32> %new, ptr align 1 %out, <32 x i1> %m)
  ret void
}

declare void @llvm.masked.store.v32i32.p0(<32 x i32>, ptr, <32 x i1>)
