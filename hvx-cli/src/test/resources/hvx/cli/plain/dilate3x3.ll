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
  %10 = icmp slt i32 %3, 520
  %11 = and i32 %9, -128
  %12 = or disjoint i32 %11, 1
  %13 = icmp eq i32 %9, %11
  br label %14

14:
  %15 = phi i32 [ 0, %5 ], [ %95, %94 ]
  br i1 %7, label %18, label %16

16:
  %17 = add nuw nsw i32 %15, 1
  br label %94

18:
  %19 = mul nsw i32 %15, %4
  %20 = getelementptr i8, ptr %0, i32 %19
  %21 = add nuw nsw i32 %15, 1
  %22 = mul nsw i32 %21, %4
  %23 = add nuw nsw i32 %15, 2
  %24 = mul nsw i32 %23, %4
  br i1 %10, label %59, label %25

25:
  %26 = phi i32 [ %56, %25 ], [ 0, %18 ]
  %27 = or disjoint i32 %26, 1
  %28 = getelementptr i8, ptr %1, i32 %27
  %29 = getelementptr i8, ptr %28, i32 %19
  %30 = getelementptr i8, ptr %29, i32 -1
  %31 = load <128 x i8>, ptr %30, align 1, !tbaa !6
  %32 = load <128 x i8>, ptr %29, align 1, !tbaa !6
  %33 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %32, <128 x i8> %31)
  %34 = getelementptr i8, ptr %29, i32 1
  %35 = load <128 x i8>, ptr %34, align 1, !tbaa !6
  %36 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %35, <128 x i8> %33)
  %37 = getelementptr i8, ptr %28, i32 %22
  %38 = getelementptr i8, ptr %37, i32 -1
  %39 = load <128 x i8>, ptr %38, align 1, !tbaa !6
  %40 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %39, <128 x i8> %36)
  %41 = load <128 x i8>, ptr %37, align 1, !tbaa !6
  %42 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %41, <128 x i8> %40)
  %43 = getelementptr i8, ptr %37, i32 1
  %44 = load <128 x i8>, ptr %43, align 1, !tbaa !6
  %45 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %44, <128 x i8> %42)
  %46 = getelementptr i8, ptr %28, i32 %24
  %47 = getelementptr i8, ptr %46, i32 -1
  %48 = load <128 x i8>, ptr %47, align 1, !tbaa !6
  %49 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %48, <128 x i8> %45)
  %50 = load <128 x i8>, ptr %46, align 1, !tbaa !6
  %51 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %50, <128 x i8> %49)
  %52 = getelementptr i8, ptr %46, i32 1
  %53 = load <128 x i8>, ptr %52, align 1, !tbaa !6
  %54 = tail call <128 x i8> @llvm.umax.v128i8(<128 x i8> %53, <128 x i8> %51)
  %55 = getelementptr i8, ptr %20, i32 %27
  store <128 x i8> %54, ptr %55, align 1, !tbaa !6
  %56 = add nuw i32 %26, 128
  %57 = icmp eq i32 %56, %11
  br i1 %57, label %58, label %25, !llvm.loop !7

58:
  br i1 %13, label %94, label %59

59:
  %60 = phi i32 [ 1, %18 ], [ %12, %58 ]
  br label %62

61:
  ret void

62:
  %63 = phi i32 [ %92, %62 ], [ %60, %59 ]
  %64 = getelementptr i8, ptr %1, i32 %63
  %65 = getelementptr i8, ptr %64, i32 %19
  %66 = getelementptr i8, ptr %65, i32 -1
  %67 = load i8, ptr %66, align 1, !tbaa !6
  %68 = load i8, ptr %65, align 1, !tbaa !6
  %69 = tail call i8 @llvm.umax.i8(i8 %68, i8 %67)
  %70 = getelementptr i8, ptr %65, i32 1
  %71 = load i8, ptr %70, align 1, !tbaa !6
  %72 = tail call i8 @llvm.umax.i8(i8 %71, i8 %69)
  %73 = getelementptr i8, ptr %64, i32 %22
  %74 = getelementptr i8, ptr %73, i32 -1
  %75 = load i8, ptr %74, align 1, !tbaa !6
  %76 = tail call i8 @llvm.umax.i8(i8 %75, i8 %72)
  %77 = load i8, ptr %73, align 1, !tbaa !6
  %78 = tail call i8 @llvm.umax.i8(i8 %77, i8 %76)
  %79 = getelementptr i8, ptr %73, i32 1
  %80 = load i8, ptr %79, align 1, !tbaa !6
  %81 = tail call i8 @llvm.umax.i8(i8 %80, i8 %78)
  %82 = getelementptr i8, ptr %64, i32 %24
  %83 = getelementptr i8, ptr %82, i32 -1
  %84 = load i8, ptr %83, align 1, !tbaa !6
  %85 = tail call i8 @llvm.umax.i8(i8 %84, i8 %81)
  %86 = load i8, ptr %82, align 1, !tbaa !6
  %87 = tail call i8 @llvm.umax.i8(i8 %86, i8 %85)
  %88 = getelementptr i8, ptr %82, i32 1
  %89 = load i8, ptr %88, align 1, !tbaa !6
  %90 = tail call i8 @llvm.umax.i8(i8 %89, i8 %87)
  %91 = getelementptr i8, ptr %20, i32 %63
  store i8 %90, ptr %91, align 1, !tbaa !6
  %92 = add nuw nsw i32 %63, 1
  %93 = icmp eq i32 %63, %9
  br i1 %93, label %94, label %62, !llvm.loop !11

94:
  %95 = phi i32 [ %17, %16 ], [ %21, %58 ], [ %21, %62 ]
  %96 = icmp eq i32 %95, 4
  br i1 %96, label %61, label %14, !llvm.loop !12
}

declare i8 @llvm.umax.i8(i8, i8) #1

declare i32 @llvm.smax.i32(i32, i32) #1

declare <128 x i8> @llvm.umax.v128i8(<128 x i8>, <128 x i8>) #1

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
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = distinct !{!11, !8, !10, !9}
!12 = distinct !{!12, !8}
