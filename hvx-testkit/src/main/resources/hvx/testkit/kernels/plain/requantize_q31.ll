; bytes: out=n a=4*n b=12 align=a:4,b:4
; Requantizes int32 to int8: rounded Q31 multiply, rounding shift (ties away from zero), zero point and clamp; parameters at run time.
source_filename = "plain/requantize_q31.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = getelementptr inbounds nuw i8, ptr %2, i32 4
  %7 = load i32, ptr %6, align 4, !tbaa !2
  %8 = and i32 %7, 7
  %9 = add nuw nsw i32 %8, 20
  %10 = getelementptr inbounds nuw i8, ptr %2, i32 8
  %11 = load i32, ptr %10, align 4, !tbaa !2
  %12 = shl i32 %11, 24
  %13 = ashr exact i32 %12, 24
  %14 = shl nuw nsw i32 1048576, %8
  %15 = add nsw i32 %14, -1
  %16 = icmp sgt i32 %3, 0
  br i1 %16, label %17, label %23

17:
  %18 = load i32, ptr %2, align 4, !tbaa !2
  %19 = and i32 %18, 1073741823
  %20 = or disjoint i32 %19, 1073741824
  %21 = zext nneg i32 %20 to i64
  %22 = lshr i32 %15, 1
  br label %24

23:
  ret void

24:
  %25 = phi i32 [ 0, %17 ], [ %45, %24 ]
  %26 = getelementptr inbounds nuw i32, ptr %1, i32 %25
  %27 = load i32, ptr %26, align 4, !tbaa !2
  %28 = sext i32 %27 to i64
  %29 = mul nsw i64 %28, %21
  %30 = add nsw i64 %29, 1073741824
  %31 = lshr i64 %30, 31
  %32 = trunc i64 %31 to i32
  %33 = lshr i32 %32, 31
  %34 = add nuw nsw i32 %33, %22
  %35 = ashr i32 %32, %9
  %36 = and i32 %15, %32
  %37 = icmp samesign ugt i32 %36, %34
  %38 = zext i1 %37 to i32
  %39 = add nsw i32 %35, %13
  %40 = add nsw i32 %39, %38
  %41 = tail call i32 @llvm.smax.i32(i32 range(i32 -2176, 2176) %40, i32 -128)
  %42 = tail call range(i32 -128, 128) i32 @llvm.smin.i32(i32 %41, i32 127)
  %43 = trunc nsw i32 %42 to i8
  %44 = getelementptr inbounds nuw i8, ptr %0, i32 %25
  store i8 %43, ptr %44, align 1, !tbaa !6
  %45 = add nuw nsw i32 %25, 1
  %46 = icmp eq i32 %45, %3
  br i1 %46, label %23, label %24, !llvm.loop !7
}

declare i32 @llvm.smin.i32(i32, i32) #1

declare i32 @llvm.smax.i32(i32, i32) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = !{!4, !4, i64 0}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
