; bytes: out=n//128*128 a=n//128*128+2 b=0
; Three overlapping loads from one base of unknown alignment.
source_filename = "align/stencil_any_base.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noundef readnone captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp slt i32 %3, 128
  br i1 %5, label %36, label %6

6:
  %7 = add nsw i32 %3, -128
  %8 = lshr i32 %7, 7
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = icmp ult i32 %7, 896
  br i1 %11, label %16, label %12

12:
  %13 = and i32 %9, 67108856
  br label %37

14:
  %15 = icmp eq i32 %10, 0
  br i1 %15, label %36, label %16

16:
  %17 = phi i32 [ 128, %6 ], [ %120, %14 ]
  %18 = phi i32 [ 0, %6 ], [ %110, %14 ]
  %19 = icmp ne i32 %10, 0
  tail call void @llvm.assume(i1 %19)
  br label %20

20:
  %21 = phi i32 [ %33, %20 ], [ %17, %16 ]
  %22 = phi i32 [ %21, %20 ], [ %18, %16 ]
  %23 = phi i32 [ %34, %20 ], [ 0, %16 ]
  %24 = getelementptr inbounds nuw i8, ptr %1, i32 %22
  %25 = load <128 x i8>, ptr %24, align 1, !tbaa !6
  %26 = getelementptr inbounds nuw i8, ptr %24, i32 1
  %27 = load <128 x i8>, ptr %26, align 1, !tbaa !6
  %28 = add <128 x i8> %27, %25
  %29 = getelementptr inbounds nuw i8, ptr %24, i32 2
  %30 = load <128 x i8>, ptr %29, align 1, !tbaa !6
  %31 = add <128 x i8> %28, %30
  %32 = getelementptr inbounds nuw i8, ptr %0, i32 %22
  store <128 x i8> %31, ptr %32, align 1, !tbaa !6
  %33 = add nuw nsw i32 %21, 128
  %34 = add i32 %23, 1
  %35 = icmp eq i32 %34, %10
  br i1 %35, label %36, label %20, !llvm.loop !7

36:
  ret void

37:
  %38 = phi i32 [ 128, %12 ], [ %120, %37 ]
  %39 = phi i32 [ 0, %12 ], [ %110, %37 ]
  %40 = phi i32 [ 0, %12 ], [ %121, %37 ]
  %41 = getelementptr inbounds nuw i8, ptr %1, i32 %39
  %42 = load <128 x i8>, ptr %41, align 1, !tbaa !6
  %43 = getelementptr inbounds nuw i8, ptr %41, i32 1
  %44 = load <128 x i8>, ptr %43, align 1, !tbaa !6
  %45 = add <128 x i8> %44, %42
  %46 = getelementptr inbounds nuw i8, ptr %41, i32 2
  %47 = load <128 x i8>, ptr %46, align 1, !tbaa !6
  %48 = add <128 x i8> %45, %47
  %49 = getelementptr inbounds nuw i8, ptr %0, i32 %39
  store <128 x i8> %48, ptr %49, align 1, !tbaa !6
  %50 = add nuw nsw i32 %38, 128
  %51 = getelementptr inbounds nuw i8, ptr %1, i32 %38
  %52 = load <128 x i8>, ptr %51, align 1, !tbaa !6
  %53 = getelementptr inbounds nuw i8, ptr %51, i32 1
  %54 = load <128 x i8>, ptr %53, align 1, !tbaa !6
  %55 = add <128 x i8> %54, %52
  %56 = getelementptr inbounds nuw i8, ptr %51, i32 2
  %57 = load <128 x i8>, ptr %56, align 1, !tbaa !6
  %58 = add <128 x i8> %55, %57
  %59 = getelementptr inbounds nuw i8, ptr %0, i32 %38
  store <128 x i8> %58, ptr %59, align 1, !tbaa !6
  %60 = add nuw nsw i32 %38, 256
  %61 = getelementptr inbounds nuw i8, ptr %1, i32 %50
  %62 = load <128 x i8>, ptr %61, align 1, !tbaa !6
  %63 = getelementptr inbounds nuw i8, ptr %61, i32 1
  %64 = load <128 x i8>, ptr %63, align 1, !tbaa !6
  %65 = add <128 x i8> %64, %62
  %66 = getelementptr inbounds nuw i8, ptr %61, i32 2
  %67 = load <128 x i8>, ptr %66, align 1, !tbaa !6
  %68 = add <128 x i8> %65, %67
  %69 = getelementptr inbounds nuw i8, ptr %0, i32 %50
  store <128 x i8> %68, ptr %69, align 1, !tbaa !6
  %70 = add nuw nsw i32 %38, 384
  %71 = getelementptr inbounds nuw i8, ptr %1, i32 %60
  %72 = load <128 x i8>, ptr %71, align 1, !tbaa !6
  %73 = getelementptr inbounds nuw i8, ptr %71, i32 1
  %74 = load <128 x i8>, ptr %73, align 1, !tbaa !6
  %75 = add <128 x i8> %74, %72
  %76 = getelementptr inbounds nuw i8, ptr %71, i32 2
  %77 = load <128 x i8>, ptr %76, align 1, !tbaa !6
  %78 = add <128 x i8> %75, %77
  %79 = getelementptr inbounds nuw i8, ptr %0, i32 %60
  store <128 x i8> %78, ptr %79, align 1, !tbaa !6
  %80 = add nuw nsw i32 %38, 512
  %81 = getelementptr inbounds nuw i8, ptr %1, i32 %70
  %82 = load <128 x i8>, ptr %81, align 1, !tbaa !6
  %83 = getelementptr inbounds nuw i8, ptr %81, i32 1
  %84 = load <128 x i8>, ptr %83, align 1, !tbaa !6
  %85 = add <128 x i8> %84, %82
  %86 = getelementptr inbounds nuw i8, ptr %81, i32 2
  %87 = load <128 x i8>, ptr %86, align 1, !tbaa !6
  %88 = add <128 x i8> %85, %87
  %89 = getelementptr inbounds nuw i8, ptr %0, i32 %70
  store <128 x i8> %88, ptr %89, align 1, !tbaa !6
  %90 = add nuw nsw i32 %38, 640
  %91 = getelementptr inbounds nuw i8, ptr %1, i32 %80
  %92 = load <128 x i8>, ptr %91, align 1, !tbaa !6
  %93 = getelementptr inbounds nuw i8, ptr %91, i32 1
  %94 = load <128 x i8>, ptr %93, align 1, !tbaa !6
  %95 = add <128 x i8> %94, %92
  %96 = getelementptr inbounds nuw i8, ptr %91, i32 2
  %97 = load <128 x i8>, ptr %96, align 1, !tbaa !6
  %98 = add <128 x i8> %95, %97
  %99 = getelementptr inbounds nuw i8, ptr %0, i32 %80
  store <128 x i8> %98, ptr %99, align 1, !tbaa !6
  %100 = add nuw nsw i32 %38, 768
  %101 = getelementptr inbounds nuw i8, ptr %1, i32 %90
  %102 = load <128 x i8>, ptr %101, align 1, !tbaa !6
  %103 = getelementptr inbounds nuw i8, ptr %101, i32 1
  %104 = load <128 x i8>, ptr %103, align 1, !tbaa !6
  %105 = add <128 x i8> %104, %102
  %106 = getelementptr inbounds nuw i8, ptr %101, i32 2
  %107 = load <128 x i8>, ptr %106, align 1, !tbaa !6
  %108 = add <128 x i8> %105, %107
  %109 = getelementptr inbounds nuw i8, ptr %0, i32 %90
  store <128 x i8> %108, ptr %109, align 1, !tbaa !6
  %110 = add nuw nsw i32 %38, 896
  %111 = getelementptr inbounds nuw i8, ptr %1, i32 %100
  %112 = load <128 x i8>, ptr %111, align 1, !tbaa !6
  %113 = getelementptr inbounds nuw i8, ptr %111, i32 1
  %114 = load <128 x i8>, ptr %113, align 1, !tbaa !6
  %115 = add <128 x i8> %114, %112
  %116 = getelementptr inbounds nuw i8, ptr %111, i32 2
  %117 = load <128 x i8>, ptr %116, align 1, !tbaa !6
  %118 = add <128 x i8> %115, %117
  %119 = getelementptr inbounds nuw i8, ptr %0, i32 %100
  store <128 x i8> %118, ptr %119, align 1, !tbaa !6
  %120 = add nuw nsw i32 %38, 1024
  %121 = add i32 %40, 8
  %122 = icmp eq i32 %121, %13
  br i1 %122, label %14, label %37, !llvm.loop !9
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
