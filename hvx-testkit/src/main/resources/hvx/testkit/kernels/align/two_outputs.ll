; bytes: out=stride+n//128*128 a=n//128*128 b=n//128*128
; Two store streams from one base, a run-time distance apart.
source_filename = "align/two_outputs.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4) local_unnamed_addr #0 {
  %6 = icmp slt i32 %3, 128
  br i1 %6, label %37, label %7

7:
  %8 = getelementptr inbounds i8, ptr %0, i32 %4
  %9 = add nsw i32 %3, -128
  %10 = lshr i32 %9, 7
  %11 = add nuw nsw i32 %10, 1
  %12 = and i32 %11, 7
  %13 = icmp ult i32 %9, 896
  br i1 %13, label %18, label %14

14:
  %15 = and i32 %11, 67108856
  br label %38

16:
  %17 = icmp eq i32 %12, 0
  br i1 %17, label %37, label %18

18:
  %19 = phi i32 [ 128, %7 ], [ %113, %16 ]
  %20 = phi i32 [ 0, %7 ], [ %104, %16 ]
  %21 = icmp ne i32 %12, 0
  tail call void @llvm.assume(i1 %21)
  br label %22

22:
  %23 = phi i32 [ %19, %18 ], [ %34, %22 ]
  %24 = phi i32 [ %20, %18 ], [ %23, %22 ]
  %25 = phi i32 [ 0, %18 ], [ %35, %22 ]
  %26 = getelementptr inbounds nuw i8, ptr %1, i32 %24
  %27 = load <128 x i8>, ptr %26, align 1, !tbaa !6
  %28 = getelementptr inbounds nuw i8, ptr %2, i32 %24
  %29 = load <128 x i8>, ptr %28, align 1, !tbaa !6
  %30 = add <128 x i8> %29, %27
  %31 = getelementptr inbounds nuw i8, ptr %0, i32 %24
  store <128 x i8> %30, ptr %31, align 1, !tbaa !6
  %32 = sub <128 x i8> %27, %29
  %33 = getelementptr inbounds nuw i8, ptr %8, i32 %24
  store <128 x i8> %32, ptr %33, align 1, !tbaa !6
  %34 = add nuw nsw i32 %23, 128
  %35 = add i32 %25, 1
  %36 = icmp eq i32 %35, %12
  br i1 %36, label %37, label %22, !llvm.loop !7

37:
  ret void

38:
  %39 = phi i32 [ 128, %14 ], [ %113, %38 ]
  %40 = phi i32 [ 0, %14 ], [ %104, %38 ]
  %41 = phi i32 [ 0, %14 ], [ %114, %38 ]
  %42 = getelementptr inbounds nuw i8, ptr %1, i32 %40
  %43 = load <128 x i8>, ptr %42, align 1, !tbaa !6
  %44 = getelementptr inbounds nuw i8, ptr %2, i32 %40
  %45 = load <128 x i8>, ptr %44, align 1, !tbaa !6
  %46 = add <128 x i8> %45, %43
  %47 = getelementptr inbounds nuw i8, ptr %0, i32 %40
  store <128 x i8> %46, ptr %47, align 1, !tbaa !6
  %48 = sub <128 x i8> %43, %45
  %49 = getelementptr inbounds nuw i8, ptr %8, i32 %40
  store <128 x i8> %48, ptr %49, align 1, !tbaa !6
  %50 = add nuw nsw i32 %39, 128
  %51 = getelementptr inbounds nuw i8, ptr %1, i32 %39
  %52 = load <128 x i8>, ptr %51, align 1, !tbaa !6
  %53 = getelementptr inbounds nuw i8, ptr %2, i32 %39
  %54 = load <128 x i8>, ptr %53, align 1, !tbaa !6
  %55 = add <128 x i8> %54, %52
  %56 = getelementptr inbounds nuw i8, ptr %0, i32 %39
  store <128 x i8> %55, ptr %56, align 1, !tbaa !6
  %57 = sub <128 x i8> %52, %54
  %58 = getelementptr inbounds nuw i8, ptr %8, i32 %39
  store <128 x i8> %57, ptr %58, align 1, !tbaa !6
  %59 = add nuw nsw i32 %39, 256
  %60 = getelementptr inbounds nuw i8, ptr %1, i32 %50
  %61 = load <128 x i8>, ptr %60, align 1, !tbaa !6
  %62 = getelementptr inbounds nuw i8, ptr %2, i32 %50
  %63 = load <128 x i8>, ptr %62, align 1, !tbaa !6
  %64 = add <128 x i8> %63, %61
  %65 = getelementptr inbounds nuw i8, ptr %0, i32 %50
  store <128 x i8> %64, ptr %65, align 1, !tbaa !6
  %66 = sub <128 x i8> %61, %63
  %67 = getelementptr inbounds nuw i8, ptr %8, i32 %50
  store <128 x i8> %66, ptr %67, align 1, !tbaa !6
  %68 = add nuw nsw i32 %39, 384
  %69 = getelementptr inbounds nuw i8, ptr %1, i32 %59
  %70 = load <128 x i8>, ptr %69, align 1, !tbaa !6
  %71 = getelementptr inbounds nuw i8, ptr %2, i32 %59
  %72 = load <128 x i8>, ptr %71, align 1, !tbaa !6
  %73 = add <128 x i8> %72, %70
  %74 = getelementptr inbounds nuw i8, ptr %0, i32 %59
  store <128 x i8> %73, ptr %74, align 1, !tbaa !6
  %75 = sub <128 x i8> %70, %72
  %76 = getelementptr inbounds nuw i8, ptr %8, i32 %59
  store <128 x i8> %75, ptr %76, align 1, !tbaa !6
  %77 = add nuw nsw i32 %39, 512
  %78 = getelementptr inbounds nuw i8, ptr %1, i32 %68
  %79 = load <128 x i8>, ptr %78, align 1, !tbaa !6
  %80 = getelementptr inbounds nuw i8, ptr %2, i32 %68
  %81 = load <128 x i8>, ptr %80, align 1, !tbaa !6
  %82 = add <128 x i8> %81, %79
  %83 = getelementptr inbounds nuw i8, ptr %0, i32 %68
  store <128 x i8> %82, ptr %83, align 1, !tbaa !6
  %84 = sub <128 x i8> %79, %81
  %85 = getelementptr inbounds nuw i8, ptr %8, i32 %68
  store <128 x i8> %84, ptr %85, align 1, !tbaa !6
  %86 = add nuw nsw i32 %39, 640
  %87 = getelementptr inbounds nuw i8, ptr %1, i32 %77
  %88 = load <128 x i8>, ptr %87, align 1, !tbaa !6
  %89 = getelementptr inbounds nuw i8, ptr %2, i32 %77
  %90 = load <128 x i8>, ptr %89, align 1, !tbaa !6
  %91 = add <128 x i8> %90, %88
  %92 = getelementptr inbounds nuw i8, ptr %0, i32 %77
  store <128 x i8> %91, ptr %92, align 1, !tbaa !6
  %93 = sub <128 x i8> %88, %90
  %94 = getelementptr inbounds nuw i8, ptr %8, i32 %77
  store <128 x i8> %93, ptr %94, align 1, !tbaa !6
  %95 = add nuw nsw i32 %39, 768
  %96 = getelementptr inbounds nuw i8, ptr %1, i32 %86
  %97 = load <128 x i8>, ptr %96, align 1, !tbaa !6
  %98 = getelementptr inbounds nuw i8, ptr %2, i32 %86
  %99 = load <128 x i8>, ptr %98, align 1, !tbaa !6
  %100 = add <128 x i8> %99, %97
  %101 = getelementptr inbounds nuw i8, ptr %0, i32 %86
  store <128 x i8> %100, ptr %101, align 1, !tbaa !6
  %102 = sub <128 x i8> %97, %99
  %103 = getelementptr inbounds nuw i8, ptr %8, i32 %86
  store <128 x i8> %102, ptr %103, align 1, !tbaa !6
  %104 = add nuw nsw i32 %39, 896
  %105 = getelementptr inbounds nuw i8, ptr %1, i32 %95
  %106 = load <128 x i8>, ptr %105, align 1, !tbaa !6
  %107 = getelementptr inbounds nuw i8, ptr %2, i32 %95
  %108 = load <128 x i8>, ptr %107, align 1, !tbaa !6
  %109 = add <128 x i8> %108, %106
  %110 = getelementptr inbounds nuw i8, ptr %0, i32 %95
  store <128 x i8> %109, ptr %110, align 1, !tbaa !6
  %111 = sub <128 x i8> %106, %108
  %112 = getelementptr inbounds nuw i8, ptr %8, i32 %95
  store <128 x i8> %111, ptr %112, align 1, !tbaa !6
  %113 = add nuw nsw i32 %39, 1024
  %114 = add i32 %41, 8
  %115 = icmp eq i32 %114, %15
  br i1 %115, label %16, label %38, !llvm.loop !9
}

declare void @llvm.assume(i1 noundef) #1

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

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
