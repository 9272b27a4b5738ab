; bytes: out=n a=n b=0
; A reversing shuffle between a forward and a backward stream.
source_filename = "lower/mirror.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp sgt i32 %3, 0
  br i1 %5, label %6, label %49

6:
  %7 = getelementptr i8, ptr %1, i32 %3
  %8 = icmp ult i32 %3, 128
  br i1 %8, label %47, label %9

9:
  %10 = icmp ult i32 %3, 256
  br i1 %10, label %32, label %11

11:
  %12 = and i32 %3, 128
  %13 = and i32 %3, 2147483392
  br label %14

14:
  %15 = phi i32 [ 0, %11 ], [ %26, %14 ]
  %16 = xor i32 %15, -1
  %17 = getelementptr i8, ptr %7, i32 %16
  %18 = getelementptr i8, ptr %17, i32 -127
  %19 = getelementptr i8, ptr %17, i32 -255
  %20 = load <128 x i8>, ptr %18, align 1, !tbaa !6
  %21 = load <128 x i8>, ptr %19, align 1, !tbaa !6
  %22 = shufflevector <128 x i8> %20, <128 x i8> poison, <128 x i32> <i32 127, i32 126, i32 125, i32 124, i32 123, i32 122, i32 121, i32 120, i32 119, i32 118, i32 117, i32 116, i32 115, i32 114, i32 113, i32 112, i32 111, i32 110, i32 109, i32 108, i32 107, i32 106, i32 105, i32 104, i32 103, i32 102, i32 101, i32 100, i32 99, i32 98, i32 97, i32 96, i32 95, i32 94, i32 93, i32 92, i32 91, i32 90, i32 89, i32 88, i32 87, i32 86, i32 85, i32 84, i32 83, i32 82, i32 81, i32 80, i32 79, i32 78, i32 77, i32 76, i32 75, i32 74, i32 73, i32 72, i32 71, i32 70, i32 69, i32 68, i32 67, i32 66, i32 65, i32 64, i32 63, i32 62, i32 61, i32 60, i32 59, i32 58, i32 57, i32 56, i32 55, i32 54, i32 53, i32 52, i32 51, i32 50, i32 49, i32 48, i32 47, i32 46, i32 45, i32 44, i32 43, i32 42, i32 41, i32 40, i32 39, i32 38, i32 37, i32 36, i32 35, i32 34, i32 33, i32 32, i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 24, i32 23, i32 22, i32 21, i32 20, i32 19, i32 18, i32 17, i32 16, i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %23 = shufflevector <128 x i8> %21, <128 x i8> poison, <128 x i32> <i32 127, i32 126, i32 125, i32 124, i32 123, i32 122, i32 121, i32 120, i32 119, i32 118, i32 117, i32 116, i32 115, i32 114, i32 113, i32 112, i32 111, i32 110, i32 109, i32 108, i32 107, i32 106, i32 105, i32 104, i32 103, i32 102, i32 101, i32 100, i32 99, i32 98, i32 97, i32 96, i32 95, i32 94, i32 93, i32 92, i32 91, i32 90, i32 89, i32 88, i32 87, i32 86, i32 85, i32 84, i32 83, i32 82, i32 81, i32 80, i32 79, i32 78, i32 77, i32 76, i32 75, i32 74, i32 73, i32 72, i32 71, i32 70, i32 69, i32 68, i32 67, i32 66, i32 65, i32 64, i32 63, i32 62, i32 61, i32 60, i32 59, i32 58, i32 57, i32 56, i32 55, i32 54, i32 53, i32 52, i32 51, i32 50, i32 49, i32 48, i32 47, i32 46, i32 45, i32 44, i32 43, i32 42, i32 41, i32 40, i32 39, i32 38, i32 37, i32 36, i32 35, i32 34, i32 33, i32 32, i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 24, i32 23, i32 22, i32 21, i32 20, i32 19, i32 18, i32 17, i32 16, i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %24 = getelementptr inbounds nuw i8, ptr %0, i32 %15
  %25 = getelementptr inbounds nuw i8, ptr %24, i32 128
  store <128 x i8> %22, ptr %24, align 1, !tbaa !6
  store <128 x i8> %23, ptr %25, align 1, !tbaa !6
  %26 = add nuw i32 %15, 256
  %27 = icmp eq i32 %26, %13
  br i1 %27, label %28, label %14, !llvm.loop !7

28:
  %29 = icmp eq i32 %3, %13
  br i1 %29, label %49, label %30

30:
  %31 = icmp eq i32 %12, 0
  br i1 %31, label %47, label %32, !prof !11

32:
  %33 = phi i32 [ %13, %30 ], [ 0, %9 ]
  %34 = and i32 %3, 2147483520
  br label %35

35:
  %36 = phi i32 [ %33, %32 ], [ %43, %35 ]
  %37 = xor i32 %36, -1
  %38 = getelementptr i8, ptr %7, i32 %37
  %39 = getelementptr i8, ptr %38, i32 -127
  %40 = load <128 x i8>, ptr %39, align 1, !tbaa !6
  %41 = shufflevector <128 x i8> %40, <128 x i8> poison, <128 x i32> <i32 127, i32 126, i32 125, i32 124, i32 123, i32 122, i32 121, i32 120, i32 119, i32 118, i32 117, i32 116, i32 115, i32 114, i32 113, i32 112, i32 111, i32 110, i32 109, i32 108, i32 107, i32 106, i32 105, i32 104, i32 103, i32 102, i32 101, i32 100, i32 99, i32 98, i32 97, i32 96, i32 95, i32 94, i32 93, i32 92, i32 91, i32 90, i32 89, i32 88, i32 87, i32 86, i32 85, i32 84, i32 83, i32 82, i32 81, i32 80, i32 79, i32 78, i32 77, i32 76, i32 75, i32 74, i32 73, i32 72, i32 71, i32 70, i32 69, i32 68, i32 67, i32 66, i32 65, i32 64, i32 63, i32 62, i32 61, i32 60, i32 59, i32 58, i32 57, i32 56, i32 55, i32 54, i32 53, i32 52, i32 51, i32 50, i32 49, i32 48, i32 47, i32 46, i32 45, i32 44, i32 43, i32 42, i32 41, i32 40, i32 39, i32 38, i32 37, i32 36, i32 35, i32 34, i32 33, i32 32, i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 24, i32 23, i32 22, i32 21, i32 20, i32 19, i32 18, i32 17, i32 16, i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %42 = getelementptr inbounds nuw i8, ptr %0, i32 %36
  store <128 x i8> %41, ptr %42, align 1, !tbaa !6
  %43 = add nuw i32 %36, 128
  %44 = icmp eq i32 %43, %34
  br i1 %44, label %45, label %35, !llvm.loop !12

45:
  %46 = icmp eq i32 %3, %34
  br i1 %46, label %49, label %47

47:
  %48 = phi i32 [ 0, %6 ], [ %13, %30 ], [ %34, %45 ]
  br label %50

49:
  ret void

50:
  %51 = phi i32 [ %56, %50 ], [ %48, %47 ]
  %52 = xor i32 %51, -1
  %53 = getelementptr i8, ptr %7, i32 %52
  %54 = load i8, ptr %53, align 1, !tbaa !6
  %55 = getelementptr inbounds nuw i8, ptr %0, i32 %51
  store i8 %54, ptr %55, align 1, !tbaa !6
  %56 = add nuw nsw i32 %51, 1
  %57 = icmp eq i32 %56, %3
  br i1 %57, label %49, label %50, !llvm.loop !13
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
