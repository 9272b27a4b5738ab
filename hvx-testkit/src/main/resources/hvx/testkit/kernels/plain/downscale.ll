; bytes: out=3*stride+n//4 a=7*stride+n//4*2 b=0
; 2x downscale by a rounded 2x2 box: 4 output rows of n/4 pixels.
source_filename = "plain/downscale.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 4
  %7 = shl i32 %4, 1
  %8 = icmp sgt i32 %3, 3
  %9 = getelementptr inbounds i8, ptr %1, i32 %4
  br i1 %8, label %101, label %100

10:
  %11 = getelementptr inbounds i8, ptr %1, i32 %7
  %12 = getelementptr inbounds i8, ptr %11, i32 %4
  %13 = getelementptr i8, ptr %0, i32 %4
  br label %14

14:
  %15 = phi i32 [ 0, %10 ], [ %37, %14 ]
  %16 = shl nuw nsw i32 %15, 1
  %17 = getelementptr inbounds nuw i8, ptr %11, i32 %16
  %18 = load i8, ptr %17, align 1, !tbaa !6
  %19 = zext i8 %18 to i16
  %20 = or disjoint i32 %16, 1
  %21 = getelementptr inbounds nuw i8, ptr %11, i32 %20
  %22 = load i8, ptr %21, align 1, !tbaa !6
  %23 = zext i8 %22 to i16
  %24 = getelementptr inbounds nuw i8, ptr %12, i32 %16
  %25 = load i8, ptr %24, align 1, !tbaa !6
  %26 = zext i8 %25 to i16
  %27 = getelementptr inbounds nuw i8, ptr %12, i32 %20
  %28 = load i8, ptr %27, align 1, !tbaa !6
  %29 = zext i8 %28 to i16
  %30 = add nuw nsw i16 %19, 2
  %31 = add nuw nsw i16 %30, %23
  %32 = add nuw nsw i16 %31, %26
  %33 = add nuw nsw i16 %32, %29
  %34 = lshr i16 %33, 2
  %35 = trunc nuw i16 %34 to i8
  %36 = getelementptr i8, ptr %13, i32 %15
  store i8 %35, ptr %36, align 1, !tbaa !6
  %37 = add nuw nsw i32 %15, 1
  %38 = icmp eq i32 %37, %6
  br i1 %38, label %39, label %14, !llvm.loop !7

39:
  %40 = shl i32 %4, 2
  %41 = getelementptr inbounds i8, ptr %1, i32 %40
  %42 = getelementptr inbounds i8, ptr %41, i32 %4
  %43 = getelementptr i8, ptr %0, i32 %7
  br label %44

44:
  %45 = phi i32 [ 0, %39 ], [ %67, %44 ]
  %46 = shl nuw nsw i32 %45, 1
  %47 = getelementptr inbounds nuw i8, ptr %41, i32 %46
  %48 = load i8, ptr %47, align 1, !tbaa !6
  %49 = zext i8 %48 to i16
  %50 = or disjoint i32 %46, 1
  %51 = getelementptr inbounds nuw i8, ptr %41, i32 %50
  %52 = load i8, ptr %51, align 1, !tbaa !6
  %53 = zext i8 %52 to i16
  %54 = getelementptr inbounds nuw i8, ptr %42, i32 %46
  %55 = load i8, ptr %54, align 1, !tbaa !6
  %56 = zext i8 %55 to i16
  %57 = getelementptr inbounds nuw i8, ptr %42, i32 %50
  %58 = load i8, ptr %57, align 1, !tbaa !6
  %59 = zext i8 %58 to i16
  %60 = add nuw nsw i16 %49, 2
  %61 = add nuw nsw i16 %60, %53
  %62 = add nuw nsw i16 %61, %56
  %63 = add nuw nsw i16 %62, %59
  %64 = lshr i16 %63, 2
  %65 = trunc nuw i16 %64 to i8
  %66 = getelementptr i8, ptr %43, i32 %45
  store i8 %65, ptr %66, align 1, !tbaa !6
  %67 = add nuw nsw i32 %45, 1
  %68 = icmp eq i32 %67, %6
  br i1 %68, label %69, label %44, !llvm.loop !7

69:
  %70 = mul i32 %4, 6
  %71 = getelementptr inbounds i8, ptr %1, i32 %70
  %72 = getelementptr inbounds i8, ptr %71, i32 %4
  %73 = mul nsw i32 %4, 3
  %74 = getelementptr i8, ptr %0, i32 %73
  br label %75

75:
  %76 = phi i32 [ 0, %69 ], [ %98, %75 ]
  %77 = shl nuw nsw i32 %76, 1
  %78 = getelementptr inbounds nuw i8, ptr %71, i32 %77
  %79 = load i8, ptr %78, align 1, !tbaa !6
  %80 = zext i8 %79 to i16
  %81 = or disjoint i32 %77, 1
  %82 = getelementptr inbounds nuw i8, ptr %71, i32 %81
  %83 = load i8, ptr %82, align 1, !tbaa !6
  %84 = zext i8 %83 to i16
  %85 = getelementptr inbounds nuw i8, ptr %72, i32 %77
  %86 = load i8, ptr %85, align 1, !tbaa !6
  %87 = zext i8 %86 to i16
  %88 = getelementptr inbounds nuw i8, ptr %72, i32 %81
  %89 = load i8, ptr %88, align 1, !tbaa !6
  %90 = zext i8 %89 to i16
  %91 = add nuw nsw i16 %80, 2
  %92 = add nuw nsw i16 %91, %84
  %93 = add nuw nsw i16 %92, %87
  %94 = add nuw nsw i16 %93, %90
  %95 = lshr i16 %94, 2
  %96 = trunc nuw i16 %95 to i8
  %97 = getelementptr i8, ptr %74, i32 %76
  store i8 %96, ptr %97, align 1, !tbaa !6
  %98 = add nuw nsw i32 %76, 1
  %99 = icmp eq i32 %98, %6
  br i1 %99, label %100, label %75, !llvm.loop !7

100:
  ret void

101:
  %102 = phi i32 [ %124, %101 ], [ 0, %5 ]
  %103 = shl nuw nsw i32 %102, 1
  %104 = getelementptr inbounds nuw i8, ptr %1, i32 %103
  %105 = load i8, ptr %104, align 1, !tbaa !6
  %106 = zext i8 %105 to i16
  %107 = or disjoint i32 %103, 1
  %108 = getelementptr inbounds nuw i8, ptr %1, i32 %107
  %109 = load i8, ptr %108, align 1, !tbaa !6
  %110 = zext i8 %109 to i16
  %111 = getelementptr inbounds nuw i8, ptr %9, i32 %103
  %112 = load i8, ptr %111, align 1, !tbaa !6
  %113 = zext i8 %112 to i16
  %114 = getelementptr inbounds nuw i8, ptr %9, i32 %107
  %115 = load i8, ptr %114, align 1, !tbaa !6
  %116 = zext i8 %115 to i16
  %117 = add nuw nsw i16 %106, 2
  %118 = add nuw nsw i16 %117, %110
  %119 = add nuw nsw i16 %118, %113
  %120 = add nuw nsw i16 %119, %116
  %121 = lshr i16 %120, 2
  %122 = trunc nuw i16 %121 to i8
  %123 = getelementptr i8, ptr %0, i32 %102
  store i8 %122, ptr %123, align 1, !tbaa !6
  %124 = add nuw nsw i32 %102, 1
  %125 = icmp eq i32 %124, %6
  br i1 %125, label %10, label %101, !llvm.loop !7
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
