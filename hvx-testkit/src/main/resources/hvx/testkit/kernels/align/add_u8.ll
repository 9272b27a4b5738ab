; bytes: out=n a=n b=n
; Two input streams and one output stream, vectorized by the compiler.
source_filename = "align/add_u8.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %50

6:
  %7 = icmp ult i32 %3, 128
  br i1 %7, label %48, label %8

8:
  %9 = icmp ult i32 %3, 256
  br i1 %9, label %33, label %10

10:
  %11 = and i32 %3, 128
  %12 = and i32 %3, 2147483392
  br label %13

13:
  %14 = phi i32 [ 0, %10 ], [ %27, %13 ]
  %15 = getelementptr inbounds nuw i8, ptr %1, i32 %14
  %16 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %17 = load <128 x i8>, ptr %15, align 1, !tbaa !6
  %18 = load <128 x i8>, ptr %16, align 1, !tbaa !6
  %19 = getelementptr inbounds nuw i8, ptr %2, i32 %14
  %20 = getelementptr inbounds nuw i8, ptr %19, i32 128
  %21 = load <128 x i8>, ptr %19, align 1, !tbaa !6
  %22 = load <128 x i8>, ptr %20, align 1, !tbaa !6
  %23 = add <128 x i8> %21, %17
  %24 = add <128 x i8> %22, %18
  %25 = getelementptr inbounds nuw i8, ptr %0, i32 %14
  %26 = getelementptr inbounds nuw i8, ptr %25, i32 128
  store <128 x i8> %23, ptr %25, align 1, !tbaa !6
  store <128 x i8> %24, ptr %26, align 1, !tbaa !6
  %27 = add nuw i32 %14, 256
  %28 = icmp eq i32 %27, %12
  br i1 %28, label %29, label %13, !llvm.loop !7

29:
  %30 = icmp eq i32 %3, %12
  br i1 %30, label %50, label %31

31:
  %32 = icmp eq i32 %11, 0
  br i1 %32, label %48, label %33, !prof !11

33:
  %34 = phi i32 [ %12, %31 ], [ 0, %8 ]
  %35 = and i32 %3, 2147483520
  br label %36

36:
  %37 = phi i32 [ %34, %33 ], [ %44, %36 ]
  %38 = getelementptr inbounds nuw i8, ptr %1, i32 %37
  %39 = load <128 x i8>, ptr %38, align 1, !tbaa !6
  %40 = getelementptr inbounds nuw i8, ptr %2, i32 %37
  %41 = load <128 x i8>, ptr %40, align 1, !tbaa !6
  %42 = add <128 x i8> %41, %39
  %43 = getelementptr inbounds nuw i8, ptr %0, i32 %37
  store <128 x i8> %42, ptr %43, align 1, !tbaa !6
  %44 = add nuw i32 %37, 128
  %45 = icmp eq i32 %44, %35
  br i1 %45, label %46, label %36, !llvm.loop !12

46:
  %47 = icmp eq i32 %3, %35
  br i1 %47, label %50, label %48

48:
  %49 = phi i32 [ 0, %6 ], [ %12, %31 ], [ %35, %46 ]
  br label %51

50:
  ret void

51:
  %52 = phi i32 [ %59, %51 ], [ %49, %48 ]
  %53 = getelementptr inbounds nuw i8, ptr %1, i32 %52
  %54 = load i8, ptr %53, align 1, !tbaa !6
  %55 = getelementptr inbounds nuw i8, ptr %2, i32 %52
  %56 = load i8, ptr %55, align 1, !tbaa !6
  %57 = add i8 %56, %54
  %58 = getelementptr inbounds nuw i8, ptr %0, i32 %52
  store i8 %57, ptr %58, align 1, !tbaa !6
  %59 = add nuw nsw i32 %52, 1
  %60 = icmp eq i32 %59, %3
  br i1 %60, label %50, label %51, !llvm.loop !13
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
!7 = distinct !{!7, !8, !9, !10}
!8 = !{!"llvm.loop.mustprogress"}
!9 = !{!"llvm.loop.isvectorized", i32 1}
!10 = !{!"llvm.loop.unroll.runtime.disable"}
!11 = !{!"branch_weights", i32 128, i32 128}
!12 = distinct !{!12, !8, !9, !10}
!13 = distinct !{!13, !8, !10, !9}
