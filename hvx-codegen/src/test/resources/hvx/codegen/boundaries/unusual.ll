; Legal IR that the interpreter cannot run, or that compilers seldom emit.
@g = global [4 x i32] zeroinitializer
declare i8 @ext(i16, <8 x i1>)
declare { i8, <3 x i16> } @ext2(<128 x i32>, <32 x i1>, <128 x i1>)
declare i32 @pers(...)
declare <64 x i8> @same(<64 x i8>)

define i8 @invokes(i16 %a, <8 x i1> %m) personality ptr @pers {
e:
  %r = invoke i8 @ext(i16 %a, <8 x i1> %m) to label %ok unwind label %lp
ok:
  %p = phi i8 [ %r, %e ]
  %s = add i8 %p, 1
  ret i8 %s
lp:
  %l = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %l
}

define <64 x i8> @must_tail(<64 x i8> %a) {
  %b = add <64 x i8> %a, %a
  %r = musttail call <64 x i8> @same(<64 x i8> %b)
  ret <64 x i8> %r
}

define { i8, <3 x i16> } @passes_aggregates(<128 x i32> %v, <32 x i1> %m) {
  %r = call { i8, <3 x i16> } @ext2(<128 x i32> %v, <32 x i1> %m, <128 x i1> splat (i1 true))
  ret { i8, <3 x i16> } %r
}

define i8 @atomics(ptr %p, i8 %v) {
  %a = atomicrmw add ptr %p, i8 %v seq_cst
  %c = cmpxchg ptr %p, i8 %a, i8 3 seq_cst seq_cst
  %o = extractvalue { i8, i1 } %c, 0
  %l = load atomic i8, ptr %p acquire, align 1
  %x = xor i8 %o, %l
  store atomic i8 %x, ptr %p release, align 1
  %y = add i8 %x, ptrtoint (ptr @g to i8)
  ret i8 %y
}

define void @volatile_and_constants(ptr addrspace(1) %p, ptr %q) {
  %a = load volatile <20 x i8>, ptr addrspace(1) %p, align 1
  store volatile <20 x i8> %a, ptr addrspace(1) %p, align 1
  %b = load volatile <2 x i16>, ptr %q, align 4
  store volatile <2 x i16> %b, ptr %q, align 4
  %c = load volatile <256 x i8>, ptr %q, align 4
  store <2 x ptr> <ptr @g, ptr null>, ptr %q
  store <8 x i32> <i32 ptrtoint (ptr @g to i32), i32 1, i32 undef, i32 1, i32 1, i32 1, i32 1, i32 1>, ptr %q
  ret void
}

define void @intrinsics_and_pointers(ptr %p, i8 %n, i1 %c, <8 x ptr> %ps) {
  %al = alloca i8, i8 %n
  %z = call <8 x i32> @llvm.stepvector.v8i32()
  %gp = getelementptr { i32, [4 x i16] }, <8 x ptr> %ps, <8 x i32> %z, <8 x i32> splat (i32 1), i8 %n
  %cm = icmp eq <8 x ptr> %gp, zeroinitializer
  %pi = ptrtoint <8 x ptr> %gp to <8 x i32>
  %fr = freeze <8 x i1> %cm
  %se = select <8 x i1> %fr, <8 x i32> %pi, <8 x i32> undef
  %f = sitofp <8 x i32> %se to <8 x float>
  %pw = call <8 x float> @llvm.powi.v8f32.i32(<8 x float> %f, i32 3)
  store <8 x float> %pw, ptr %al
  %x = call i1 @llvm.expect.i1(i1 %c, i1 true)
  %m = call i1 @llvm.umax.i1(i1 %x, i1 %c)
  %u = uitofp i1 %m to float
  store float %u, ptr %p
  store i1 %x, ptr %p
  call void @llvm.memset.p0.i32(ptr %p, i8 %n, i32 9, i1 false)
  %t = call <32 x i1> @llvm.hexagon.V6.pred.typecast.128B.v32i1.v128i1(<128 x i1> zeroinitializer)
  store <32 x i1> %t, ptr %p
  %cc = call { <32 x i32>, <128 x i1> } @llvm.hexagon.V6.vaddcarry.128B(<32 x i32> undef, <32 x i32> zeroinitializer, <128 x i1> zeroinitializer)
  %cq = extractvalue { <32 x i32>, <128 x i1> } %cc, 1
  store <128 x i1> %cq, ptr %p
  %big = load <64 x i32>, ptr %p
  %pr = call <16 x i32> @llvm.vector.partial.reduce.add.v16i32.v64i32(<16 x i32> zeroinitializer, <64 x i32> %big)
  store <16 x i32> %pr, ptr %p
  ret void
}

declare <8 x i32> @llvm.stepvector.v8i32()
declare <8 x float> @llvm.powi.v8f32.i32(<8 x float>, i32)
declare i1 @llvm.expect.i1(i1, i1)
declare i1 @llvm.umax.i1(i1, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare <32 x i1> @llvm.hexagon.V6.pred.typecast.128B.v32i1.v128i1(<128 x i1>)
declare { <32 x i32>, <128 x i1> } @llvm.hexagon.V6.vaddcarry.128B(<32 x i32>, <32 x i32>, <128 x i1>)
declare <16 x i32> @llvm.vector.partial.reduce.add.v16i32.v64i32(<16 x i32>, <64 x i32>)
