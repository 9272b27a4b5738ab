; run: lower
; passes: types
; Four vectors of 96 bytes fill three registers.
; remark: 4 neighbouring
; count: 3 V6\.
; count: 3 store
define void @f(ptr noalias %out, ptr noalias %a, ptr noalias %b, i32 %n) "target-cpu"="hexagonv66" {
  %p0 = getelementptr i8, ptr %a, i32 0
  %x0 = load <48 x i16>, ptr %p0, align 1
  %r0 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x0, i1 false)
  %q0 = getelementptr i8, ptr %out, i32 0
  store <48 x i16> %r0, ptr %q0, align 1
  %p1 = getelementptr i8, ptr %a, i32 96
  %x1 = load <48 x i16>, ptr %p1, align 1
  %r1 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x1, i1 false)
  %q1 = getelementptr i8, ptr %out, i32 96
  store <48 x i16> %r1, ptr %q1, align 1
  %p2 = getelementptr i8, ptr %a, i32 192
  %x2 = load <48 x i16>, ptr %p2, align 1
  %r2 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x2, i1 false)
  %q2 = getelementptr i8, ptr %out, i32 192
  store <48 x i16> %r2, ptr %q2, align 1
  %p3 = getelementptr i8, ptr %a, i32 288
  %x3 = load <48 x i16>, ptr %p3, align 1
  %r3 = call <48 x i16> @llvm.abs.v48i16(<48 x i16> %x3, i1 false)
  %q3 = getelementptr i8, ptr %out, i32 288
  store <48 x i16> %r3, ptr %q3, align 1
  ret void
}

declare <48 x i16> @llvm.abs.v48i16(<48 x i16>, i1)
