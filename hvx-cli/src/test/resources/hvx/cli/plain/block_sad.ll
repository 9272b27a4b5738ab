; bytes: out=n//256*4 a=15*stride+n//256*16 b=15*stride+n//256*16 align=out:4
; Sum of absolute differences of each of n/256 blocks of 16x16 pixels along a row of two frames.
source_filename = "plain/block_sad.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = sdiv i32 %3, 256
  %7 = icmp sgt i32 %3, 255
  br i1 %7, label %8, label %11

8:
  %9 = phi i32 [ %74, %72 ], [ 0, %5 ]
  %10 = shl nsw i32 %9, 4
  br label %12

11:
  ret void

12:
  %13 = phi i32 [ 0, %8 ], [ %70, %12 ]
  %14 = phi i32 [ 0, %8 ], [ %69, %12 ]
  %15 = mul nsw i32 %13, %4
  %16 = add nsw i32 %15, %10
  %17 = insertelement <16 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %14, i64 0
  %18 = getelementptr inbounds i8, ptr %1, i32 %16
  %19 = load <16 x i8>, ptr %18, align 1, !tbaa !6
  %20 = zext <16 x i8> %19 to <16 x i32>
  %21 = getelementptr inbounds i8, ptr %2, i32 %16
  %22 = load <16 x i8>, ptr %21, align 1, !tbaa !6
  %23 = zext <16 x i8> %22 to <16 x i32>
  %24 = sub nsw <16 x i32> %20, %23
  %25 = tail call <16 x i32> @llvm.abs.v16i32(<16 x i32> %24, i1 true)
  %26 = add <16 x i32> %25, %17
  %27 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %26)
  %28 = or disjoint i32 %13, 1
  %29 = mul nsw i32 %28, %4
  %30 = add nsw i32 %29, %10
  %31 = insertelement <16 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %27, i64 0
  %32 = getelementptr inbounds i8, ptr %1, i32 %30
  %33 = load <16 x i8>, ptr %32, align 1, !tbaa !6
  %34 = zext <16 x i8> %33 to <16 x i32>
  %35 = getelementptr inbounds i8, ptr %2, i32 %30
  %36 = load <16 x i8>, ptr %35, align 1, !tbaa !6
  %37 = zext <16 x i8> %36 to <16 x i32>
  %38 = sub nsw <16 x i32> %34, %37
  %39 = tail call <16 x i32> @llvm.abs.v16i32(<16 x i32> %38, i1 true)
  %40 = add <16 x i32> %39, %31
  %41 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %40)
  %42 = or disjoint i32 %13, 2
  %43 = mul nsw i32 %42, %4
  %44 = add nsw i32 %43, %10
  %45 = insertelement <16 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %41, i64 0
  %46 = getelementptr inbounds i8, ptr %1, i32 %44
  %47 = load <16 x i8>, ptr %46, align 1, !tbaa !6
  %48 = zext <16 x i8> %47 to <16 x i32>
  %49 = getelementptr inbounds i8, ptr %2, i32 %44
  %50 = load <16 x i8>, ptr %49, align 1, !tbaa !6
  %51 = zext <16 x i8> %50 to <16 x i32>
  %52 = sub nsw <16 x i32> %48, %51
  %53 = tail call <16 x i32> @llvm.abs.v16i32(<16 x i32> %52, i1 true)
  %54 = add <16 x i32> %53, %45
  %55 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %54)
  %56 = or disjoint i32 %13, 3
  %57 = mul nsw i32 %56, %4
  %58 = add nsw i32 %57, %10
  %59 = insertelement <16 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %55, i64 0
  %60 = getelementptr inbounds i8, ptr %1, i32 %58
  %61 = load <16 x i8>, ptr %60, align 1, !tbaa !6
  %62 = zext <16 x i8> %61 to <16 x i32>
  %63 = getelementptr inbounds i8, ptr %2, i32 %58
  %64 = load <16 x i8>, ptr %63, align 1, !tbaa !6
  %65 = zext <16 x i8> %64 to <16 x i32>
  %66 = sub nsw <16 x i32> %62, %65
  %67 = tail call <16 x i32> @llvm.abs.v16i32(<16 x i32> %66, i1 true)
  %68 = add <16 x i32> %67, %59
  %69 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %68)
  %70 = add nuw nsw i32 %13, 4
  %71 = icmp eq i32 %70, 16
  br i1 %71, label %72, label %12, !llvm.loop !7

72:
  %73 = getelementptr inbounds nuw i32, ptr %0, i32 %9
  store i32 %69, ptr %73, align 4, !tbaa !2
  %74 = add nuw nsw i32 %9, 1
  %75 = icmp eq i32 %74, %6
  br i1 %75, label %11, label %8, !llvm.loop !9
}

declare <16 x i32> @llvm.abs.v16i32(<16 x i32>, i1 immarg) #1

declare i32 @llvm.vector.reduce.add.v16i32(<16 x i32>) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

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
