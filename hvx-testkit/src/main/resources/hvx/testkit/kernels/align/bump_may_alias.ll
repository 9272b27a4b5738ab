; bytes: out=n//128*128 a=n//128*128 b=n//128*128 overlap=yes
; Hand-vectorized without restrict: callers pass disjoint, identical and partly overlapping buffers.
source_filename = "align/bump_may_alias.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp ugt i32 %3, 127
  br i1 %5, label %6, label %89

6:
  %7 = add i32 %3, -128
  %8 = lshr i32 %7, 7
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = and i32 %7, 896
  %12 = icmp eq i32 %11, 896
  br i1 %12, label %28, label %13

13:
  %14 = phi i32 [ %22, %13 ], [ %3, %6 ]
  %15 = phi ptr [ %24, %13 ], [ %2, %6 ]
  %16 = phi ptr [ %23, %13 ], [ %1, %6 ]
  %17 = phi ptr [ %25, %13 ], [ %0, %6 ]
  %18 = phi i32 [ %26, %13 ], [ 0, %6 ]
  %19 = load <128 x i8>, ptr %16, align 1, !tbaa !6
  %20 = load <128 x i8>, ptr %15, align 1, !tbaa !6
  %21 = sub <128 x i8> %19, %20
  store <128 x i8> %21, ptr %17, align 1, !tbaa !6
  %22 = add i32 %14, -128
  %23 = getelementptr inbounds nuw i8, ptr %16, i32 128
  %24 = getelementptr inbounds nuw i8, ptr %15, i32 128
  %25 = getelementptr inbounds nuw i8, ptr %17, i32 128
  %26 = add i32 %18, 1
  %27 = icmp eq i32 %26, %10
  br i1 %27, label %28, label %13, !llvm.loop !7

28:
  %29 = phi i32 [ %3, %6 ], [ %22, %13 ]
  %30 = phi ptr [ %2, %6 ], [ %24, %13 ]
  %31 = phi ptr [ %1, %6 ], [ %23, %13 ]
  %32 = phi ptr [ %0, %6 ], [ %25, %13 ]
  %33 = icmp ult i32 %7, 896
  br i1 %33, label %89, label %34

34:
  %35 = phi i32 [ %84, %34 ], [ %29, %28 ]
  %36 = phi ptr [ %86, %34 ], [ %30, %28 ]
  %37 = phi ptr [ %85, %34 ], [ %31, %28 ]
  %38 = phi ptr [ %87, %34 ], [ %32, %28 ]
  %39 = load <128 x i8>, ptr %37, align 1, !tbaa !6
  %40 = load <128 x i8>, ptr %36, align 1, !tbaa !6
  %41 = sub <128 x i8> %39, %40
  store <128 x i8> %41, ptr %38, align 1, !tbaa !6
  %42 = getelementptr inbounds nuw i8, ptr %37, i32 128
  %43 = getelementptr inbounds nuw i8, ptr %36, i32 128
  %44 = getelementptr inbounds nuw i8, ptr %38, i32 128
  %45 = load <128 x i8>, ptr %42, align 1, !tbaa !6
  %46 = load <128 x i8>, ptr %43, align 1, !tbaa !6
  %47 = sub <128 x i8> %45, %46
  store <128 x i8> %47, ptr %44, align 1, !tbaa !6
  %48 = getelementptr inbounds nuw i8, ptr %37, i32 256
  %49 = getelementptr inbounds nuw i8, ptr %36, i32 256
  %50 = getelementptr inbounds nuw i8, ptr %38, i32 256
  %51 = load <128 x i8>, ptr %48, align 1, !tbaa !6
  %52 = load <128 x i8>, ptr %49, align 1, !tbaa !6
  %53 = sub <128 x i8> %51, %52
  store <128 x i8> %53, ptr %50, align 1, !tbaa !6
  %54 = getelementptr inbounds nuw i8, ptr %37, i32 384
  %55 = getelementptr inbounds nuw i8, ptr %36, i32 384
  %56 = getelementptr inbounds nuw i8, ptr %38, i32 384
  %57 = load <128 x i8>, ptr %54, align 1, !tbaa !6
  %58 = load <128 x i8>, ptr %55, align 1, !tbaa !6
  %59 = sub <128 x i8> %57, %58
  store <128 x i8> %59, ptr %56, align 1, !tbaa !6
  %60 = getelementptr inbounds nuw i8, ptr %37, i32 512
  %61 = getelementptr inbounds nuw i8, ptr %36, i32 512
  %62 = getelementptr inbounds nuw i8, ptr %38, i32 512
  %63 = load <128 x i8>, ptr %60, align 1, !tbaa !6
  %64 = load <128 x i8>, ptr %61, align 1, !tbaa !6
  %65 = sub <128 x i8> %63, %64
  store <128 x i8> %65, ptr %62, align 1, !tbaa !6
  %66 = getelementptr inbounds nuw i8, ptr %37, i32 640
  %67 = getelementptr inbounds nuw i8, ptr %36, i32 640
  %68 = getelementptr inbounds nuw i8, ptr %38, i32 640
  %69 = load <128 x i8>, ptr %66, align 1, !tbaa !6
  %70 = load <128 x i8>, ptr %67, align 1, !tbaa !6
  %71 = sub <128 x i8> %69, %70
  store <128 x i8> %71, ptr %68, align 1, !tbaa !6
  %72 = getelementptr inbounds nuw i8, ptr %37, i32 768
  %73 = getelementptr inbounds nuw i8, ptr %36, i32 768
  %74 = getelementptr inbounds nuw i8, ptr %38, i32 768
  %75 = load <128 x i8>, ptr %72, align 1, !tbaa !6
  %76 = load <128 x i8>, ptr %73, align 1, !tbaa !6
  %77 = sub <128 x i8> %75, %76
  store <128 x i8> %77, ptr %74, align 1, !tbaa !6
  %78 = getelementptr inbounds nuw i8, ptr %37, i32 896
  %79 = getelementptr inbounds nuw i8, ptr %36, i32 896
  %80 = getelementptr inbounds nuw i8, ptr %38, i32 896
  %81 = load <128 x i8>, ptr %78, align 1, !tbaa !6
  %82 = load <128 x i8>, ptr %79, align 1, !tbaa !6
  %83 = sub <128 x i8> %81, %82
  store <128 x i8> %83, ptr %80, align 1, !tbaa !6
  %84 = add i32 %35, -1024
  %85 = getelementptr inbounds nuw i8, ptr %37, i32 1024
  %86 = getelementptr inbounds nuw i8, ptr %36, i32 1024
  %87 = getelementptr inbounds nuw i8, ptr %38, i32 1024
  %88 = icmp ugt i32 %84, 127
  br i1 %88, label %34, label %89, !llvm.loop !9

89:
  ret void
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
!8 = !{!"llvm.loop.unroll.disable"}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
