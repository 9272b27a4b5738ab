; bytes: out=3*stride+n//4 a=5*stride+n//4+2 b=0
; 3x3 Gaussian blur (1 2 1, rounded) of 4 rows of n/4 pixels; the input is padded.
source_filename = "plain/gaussian3x3.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 4
  %7 = icmp sgt i32 %3, 3
  br label %9

8:
  ret void

9:
  %10 = phi i32 [ 0, %5 ], [ %27, %26 ]
  %11 = mul nsw i32 %10, %4
  %12 = getelementptr inbounds i8, ptr %1, i32 %11
  %13 = getelementptr inbounds i8, ptr %12, i32 %4
  %14 = getelementptr inbounds i8, ptr %13, i32 %4
  br i1 %7, label %15, label %26

15:
  %16 = getelementptr i8, ptr %0, i32 %11
  %17 = load i8, ptr %12, align 1, !tbaa !6
  %18 = getelementptr inbounds nuw i8, ptr %12, i32 1
  %19 = load i8, ptr %18, align 1, !tbaa !6
  %20 = load i8, ptr %13, align 1, !tbaa !6
  %21 = getelementptr inbounds nuw i8, ptr %13, i32 1
  %22 = load i8, ptr %21, align 1, !tbaa !6
  %23 = load i8, ptr %14, align 1, !tbaa !6
  %24 = getelementptr inbounds nuw i8, ptr %14, i32 1
  %25 = load i8, ptr %24, align 1, !tbaa !6
  br label %29

26:
  %27 = add nuw nsw i32 %10, 1
  %28 = icmp eq i32 %27, 4
  br i1 %28, label %8, label %9, !llvm.loop !7

29:
  %30 = phi i8 [ %25, %15 ], [ %53, %29 ]
  %31 = phi i8 [ %23, %15 ], [ %30, %29 ]
  %32 = phi i8 [ %22, %15 ], [ %48, %29 ]
  %33 = phi i8 [ %20, %15 ], [ %32, %29 ]
  %34 = phi i8 [ %19, %15 ], [ %42, %29 ]
  %35 = phi i8 [ %17, %15 ], [ %34, %29 ]
  %36 = phi i32 [ 0, %15 ], [ %38, %29 ]
  %37 = zext i8 %35 to i16
  %38 = add nuw nsw i32 %36, 1
  %39 = zext i8 %34 to i16
  %40 = add nuw nsw i32 %36, 2
  %41 = getelementptr inbounds nuw i8, ptr %12, i32 %40
  %42 = load i8, ptr %41, align 1, !tbaa !6
  %43 = zext i8 %42 to i16
  %44 = zext i8 %33 to i16
  %45 = zext i8 %32 to i16
  %46 = shl nuw nsw i16 %45, 2
  %47 = getelementptr inbounds nuw i8, ptr %13, i32 %40
  %48 = load i8, ptr %47, align 1, !tbaa !6
  %49 = zext i8 %48 to i16
  %50 = zext i8 %31 to i16
  %51 = zext i8 %30 to i16
  %52 = getelementptr inbounds nuw i8, ptr %14, i32 %40
  %53 = load i8, ptr %52, align 1, !tbaa !6
  %54 = zext i8 %53 to i16
  %55 = add nuw nsw i16 %44, %39
  %56 = add nuw nsw i16 %55, %49
  %57 = add nuw nsw i16 %56, %51
  %58 = shl nuw nsw i16 %57, 1
  %59 = add nuw nsw i16 %37, 8
  %60 = add nuw nsw i16 %59, %43
  %61 = add nuw nsw i16 %60, %46
  %62 = add nuw nsw i16 %61, %50
  %63 = add nuw nsw i16 %62, %54
  %64 = add nuw nsw i16 %63, %58
  %65 = lshr i16 %64, 4
  %66 = trunc nuw i16 %65 to i8
  %67 = getelementptr i8, ptr %16, i32 %36
  store i8 %66, ptr %67, align 1, !tbaa !6
  %68 = icmp eq i32 %38, %6
  br i1 %68, label %26, label %29, !llvm.loop !9
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }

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
