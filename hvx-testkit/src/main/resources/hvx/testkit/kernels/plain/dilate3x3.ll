; bytes: out=3*stride+n//4 a=5*stride+n//4 b=0
; 3x3 dilation of 4 rows of n/4 pixels; the first and last column are skipped.
source_filename = "plain/dilate3x3.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 4
  %7 = icmp sgt i32 %3, 11
  %8 = tail call i32 @llvm.smax.i32(i32 %6, i32 3)
  %9 = add nsw i32 %8, -2
  br label %10

10:
  %11 = phi i32 [ 0, %5 ], [ %55, %54 ]
  br i1 %7, label %14, label %12

12:
  %13 = add nuw nsw i32 %11, 1
  br label %54

14:
  %15 = mul nsw i32 %11, %4
  %16 = getelementptr i8, ptr %0, i32 %15
  %17 = add nuw nsw i32 %11, 1
  %18 = mul nsw i32 %17, %4
  %19 = add nuw nsw i32 %11, 2
  %20 = mul nsw i32 %19, %4
  br label %22

21:
  ret void

22:
  %23 = phi i32 [ 1, %14 ], [ %52, %22 ]
  %24 = getelementptr i8, ptr %1, i32 %23
  %25 = getelementptr i8, ptr %24, i32 %15
  %26 = getelementptr i8, ptr %25, i32 -1
  %27 = load i8, ptr %26, align 1, !tbaa !6
  %28 = load i8, ptr %25, align 1, !tbaa !6
  %29 = tail call i8 @llvm.umax.i8(i8 %28, i8 %27)
  %30 = getelementptr i8, ptr %25, i32 1
  %31 = load i8, ptr %30, align 1, !tbaa !6
  %32 = tail call i8 @llvm.umax.i8(i8 %31, i8 %29)
  %33 = getelementptr i8, ptr %24, i32 %18
  %34 = getelementptr i8, ptr %33, i32 -1
  %35 = load i8, ptr %34, align 1, !tbaa !6
  %36 = tail call i8 @llvm.umax.i8(i8 %35, i8 %32)
  %37 = load i8, ptr %33, align 1, !tbaa !6
  %38 = tail call i8 @llvm.umax.i8(i8 %37, i8 %36)
  %39 = getelementptr i8, ptr %33, i32 1
  %40 = load i8, ptr %39, align 1, !tbaa !6
  %41 = tail call i8 @llvm.umax.i8(i8 %40, i8 %38)
  %42 = getelementptr i8, ptr %24, i32 %20
  %43 = getelementptr i8, ptr %42, i32 -1
  %44 = load i8, ptr %43, align 1, !tbaa !6
  %45 = tail call i8 @llvm.umax.i8(i8 %44, i8 %41)
  %46 = load i8, ptr %42, align 1, !tbaa !6
  %47 = tail call i8 @llvm.umax.i8(i8 %46, i8 %45)
  %48 = getelementptr i8, ptr %42, i32 1
  %49 = load i8, ptr %48, align 1, !tbaa !6
  %50 = tail call i8 @llvm.umax.i8(i8 %49, i8 %47)
  %51 = getelementptr i8, ptr %16, i32 %23
  store i8 %50, ptr %51, align 1, !tbaa !6
  %52 = add nuw nsw i32 %23, 1
  %53 = icmp eq i32 %23, %9
  br i1 %53, label %54, label %22, !llvm.loop !7

54:
  %55 = phi i32 [ %13, %12 ], [ %17, %22 ]
  %56 = icmp eq i32 %55, 4
  br i1 %56, label %21, label %10, !llvm.loop !9
}

declare i8 @llvm.umax.i8(i8, i8) #1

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
!9 = distinct !{!9, !8}
