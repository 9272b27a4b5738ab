; bytes: out=4 a=4*n b=4*n align=out:4,a:4,b:4
; A reduction: loads only, and a value that is live after the loop.
source_filename = "align/checksum_i32.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %59

6:
  %7 = icmp ult i32 %3, 8
  br i1 %7, label %56, label %8

8:
  %9 = icmp ult i32 %3, 64
  br i1 %9, label %37, label %10

10:
  %11 = and i32 %3, 56
  %12 = and i32 %3, 2147483584
  br label %13

13:
  %14 = phi i32 [ 0, %10 ], [ %29, %13 ]
  %15 = phi <32 x i32> [ zeroinitializer, %10 ], [ %27, %13 ]
  %16 = phi <32 x i32> [ zeroinitializer, %10 ], [ %28, %13 ]
  %17 = getelementptr inbounds nuw i32, ptr %1, i32 %14
  %18 = getelementptr inbounds nuw i8, ptr %17, i32 128
  %19 = load <32 x i32>, ptr %17, align 4, !tbaa !2
  %20 = load <32 x i32>, ptr %18, align 4, !tbaa !2
  %21 = getelementptr inbounds nuw i32, ptr %2, i32 %14
  %22 = getelementptr inbounds nuw i8, ptr %21, i32 128
  %23 = load <32 x i32>, ptr %21, align 4, !tbaa !2
  %24 = load <32 x i32>, ptr %22, align 4, !tbaa !2
  %25 = xor <32 x i32> %23, %19
  %26 = xor <32 x i32> %24, %20
  %27 = add <32 x i32> %25, %15
  %28 = add <32 x i32> %26, %16
  %29 = add nuw i32 %14, 64
  %30 = icmp eq i32 %29, %12
  br i1 %30, label %31, label %13, !llvm.loop !6

31:
  %32 = add <32 x i32> %28, %27
  %33 = tail call i32 @llvm.vector.reduce.add.v32i32(<32 x i32> %32)
  %34 = icmp eq i32 %3, %12
  br i1 %34, label %59, label %35

35:
  %36 = icmp eq i32 %11, 0
  br i1 %36, label %56, label %37, !prof !10

37:
  %38 = phi i32 [ %12, %35 ], [ 0, %8 ]
  %39 = phi i32 [ %33, %35 ], [ 0, %8 ]
  %40 = and i32 %3, 2147483640
  %41 = insertelement <8 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %39, i64 0
  br label %42

42:
  %43 = phi i32 [ %38, %37 ], [ %51, %42 ]
  %44 = phi <8 x i32> [ %41, %37 ], [ %50, %42 ]
  %45 = getelementptr inbounds nuw i32, ptr %1, i32 %43
  %46 = load <8 x i32>, ptr %45, align 4, !tbaa !2
  %47 = getelementptr inbounds nuw i32, ptr %2, i32 %43
  %48 = load <8 x i32>, ptr %47, align 4, !tbaa !2
  %49 = xor <8 x i32> %48, %46
  %50 = add <8 x i32> %49, %44
  %51 = add nuw i32 %43, 8
  %52 = icmp eq i32 %51, %40
  br i1 %52, label %53, label %42, !llvm.loop !11

53:
  %54 = tail call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %50)
  %55 = icmp eq i32 %3, %40
  br i1 %55, label %59, label %56

56:
  %57 = phi i32 [ 0, %6 ], [ %12, %35 ], [ %40, %53 ]
  %58 = phi i32 [ 0, %6 ], [ %33, %35 ], [ %54, %53 ]
  br label %61

59:
  %60 = phi i32 [ 0, %4 ], [ %54, %53 ], [ %33, %31 ], [ %69, %61 ]
  store i32 %60, ptr %0, align 4, !tbaa !2
  ret void

61:
  %62 = phi i32 [ %70, %61 ], [ %57, %56 ]
  %63 = phi i32 [ %69, %61 ], [ %58, %56 ]
  %64 = getelementptr inbounds nuw i32, ptr %1, i32 %62
  %65 = load i32, ptr %64, align 4, !tbaa !2
  %66 = getelementptr inbounds nuw i32, ptr %2, i32 %62
  %67 = load i32, ptr %66, align 4, !tbaa !2
  %68 = xor i32 %67, %65
  %69 = add i32 %68, %63
  %70 = add nuw nsw i32 %62, 1
  %71 = icmp eq i32 %70, %3
  br i1 %71, label %59, label %61, !llvm.loop !12
}

declare i32 @llvm.vector.reduce.add.v32i32(<32 x i32>) #1

declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>) #1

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
!6 = distinct !{!6, !7, !8, !9}
!7 = !{!"llvm.loop.mustprogress"}
!8 = !{!"llvm.loop.isvectorized", i32 1}
!9 = !{!"llvm.loop.unroll.runtime.disable"}
!10 = !{!"branch_weights", i32 8, i32 56}
!11 = distinct !{!11, !7, !8, !9}
!12 = distinct !{!12, !7, !9, !8}
