; Each form that the reader knows, in the layout that the printer gives it.
source_filename = "forms.c"
target triple = "hexagon-unknown-elf"

module asm ".text"

%outer = type { i8, %"inner one", [2 x ptr] }
%"inner one" = type <{ i16, double }>
%unknown = type opaque

$shared = comdat any

@0 = private unnamed_addr constant [4 x i8] c"a\22\\\00", align 1
@first = internal thread_local(initialexec) global ptr @second, section ".tdata", align 8, !note !0
@second = weak_odr addrspace(0) global %outer zeroinitializer, comdat($shared)
@elsewhere = external global %unknown
@alias = hidden alias i8, getelementptr (i8, ptr @second, i32 1)
@targets = constant [1 x ptr] [ptr blockaddress(@jumps, %there)]

declare !note !0 noundef i32 @print(ptr nocapture readonly, ...) #0
declare i32 @personality(...)
declare void @llvm.assume(i1)
declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, i32 immarg, <4 x i1>, <4 x i8>)
declare void @llvm.masked.store.v4i8.p0(<4 x i8>, ptr captures(none), <4 x i1>)

define internal fastcc range(i32 0, 9) i32 @arithmetic(i32 signext %0, float %"a b") unnamed_addr #0 align 16 !note !0 {
  %2 = add nuw nsw i32 %0, -2147483648
  %3 = ashr exact i32 %2, 1
  %4 = or disjoint i32 %3, ptrtoint (ptr getelementptr inbounds nuw (%outer, ptr @second, i32 0, i32 2, i32 1) to i32)
  %5 = zext nneg i32 %4 to i128
  %6 = mul i128 %5, -170141183460469231731687303715884105728
  %7 = trunc nsw i128 %6 to i1
  %8 = icmp samesign ult i32 %4, 7
  %9 = xor i1 %7, true
  %10 = fadd nnan ninf contract float %"a b", 0x3FB99999A0000000
  %11 = fneg fast float %10
  %12 = fcmp uno float %11, -1.500000e+00
  %13 = select nsz i1 %12, half 0xH3C00, half undef
  %14 = fpext half %13 to fp128
  %15 = fmul fp128 %14, 0xL00000000000000003FFF000000000000
  %16 = freeze i32 poison
  ret i32 %16
}

define <4 x i8> @vectors(ptr align 4 dereferenceable(16) %p, <4 x i1> %mask, <2 x i32> %at) {
entry:
  %old = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %p, i32 4, <4 x i1> %mask, <4 x i8> splat (i8 1))
  call void @llvm.masked.store.v4i8.p0(<4 x i8> <i8 1, i8 poison, i8 -3, i8 4>, ptr align 1 %p, <4 x i1> %mask)
  %lane = extractelement <4 x i8> %old, i64 2
  %one = insertelement <4 x i8> zeroinitializer, i8 %lane, i32 0
  %all = shufflevector <4 x i8> %one, <4 x i8> poison, <4 x i32> zeroinitializer
  %two = shufflevector <4 x i8> %all, <4 x i8> %old, <2 x i32> <i32 7, i32 poison>
  %many = getelementptr %outer, ptr %p, <2 x i32> %at, i32 1
  %bits = bitcast <4 x i1> %mask to i4
  %least = call i4 @llvm.umin.i4(i4 %bits, i4 3)
  ret <4 x i8> %all
}

define void @memory(ptr addrspace(1) %far, i32 %n, ...) {
  %room = alloca [3 x i16], i32 %n, align 128
  %near = addrspacecast ptr addrspace(1) %far to ptr
  %seen = load atomic volatile i32, ptr %near syncscope("singlethread") acquire, align 4, !note !0
  store { i8, [2 x i8] } { i8 1, [2 x i8] c"\0A\22" }, ptr %room, align 1, !note !0, !other !{i32 1}
  store %"inner one" <{ i16 1, double 0x7FF0000000000001 }>, ptr null, align 1
  %pair = cmpxchg weak volatile ptr %near, i32 %seen, i32 0 acq_rel monotonic, align 4
  %won = extractvalue { i32, i1 } %pair, 1
  %nested = insertvalue { [2 x i1] } poison, i1 %won, 0, 1
  %before = atomicrmw volatile umax ptr %near, i32 1 seq_cst, align 4
  fence release
  %next = va_arg ptr %room, i32
  call void @llvm.assume(i1 true) [ "align"(ptr %near, i32 128), "cold"() ]
  %slot = load ptr, ptr getelementptr inbounds inrange(-1, 4) (i8, ptr @second, i32 1), align 4
  musttail call void (ptr addrspace(1), i32, ...) @memory(ptr addrspace(1) %far, i32 %n, ...)
  ret void
}

define i32 @jumps(i32 %key, ptr %where) personality ptr @personality {
entry:
  switch i32 %key, label %there [
    i32 1, label %done
    i32 -1, label %done
  ]

there:
  %again = phi i32 [ 0, %entry ], [ %printed, %on ]
  %printed = invoke noundef i32 (ptr, ...) @print(ptr nonnull @0, i32 %again) #0
          to label %on unwind label %pad

on:
  indirectbr ptr %where, [label %there, label %assembly]

assembly:
  callbr void asm sideeffect "jump $0", "!i"()
          to label %done [label %never]

pad:
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught

never:
  unreachable

dead:
  %itself = add i32 %itself, 1
  br i1 false, label %dead, label %never, !note !0

done:
  %result = phi i32 [ %key, %entry ], [ %key, %entry ], [ %printed, %assembly ]
  ret i32 %result
}

attributes #0 = { nounwind memory(read, argmem: readwrite) alignstack=8 "target-cpu"="hexagonv66" "plain" }

!named = !{!0}

!0 = distinct !{!0, !"text; not a comment", ptr @jumps, null}
