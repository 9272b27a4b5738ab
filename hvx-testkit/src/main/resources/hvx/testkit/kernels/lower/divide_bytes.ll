; bytes: out=n//128*128 a=n//128*128 b=n//128*128
; Byte division by a vector: HVX has no divide instruction.
source_filename = "lower/divide_bytes.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = sdiv i32 %3, 128
  %6 = icmp sgt i32 %3, 127
  br i1 %6, label %7, label %31

7:
  %8 = add nsw i32 %5, -1
  %9 = and i32 %5, 7
  %10 = icmp ult i32 %8, 7
  br i1 %10, label %15, label %11

11:
  %12 = and i32 %5, 16777208
  br label %32

13:
  %14 = icmp eq i32 %9, 0
  br i1 %14, label %31, label %15

15:
  %16 = phi i32 [ 0, %7 ], [ %98, %13 ]
  %17 = icmp ne i32 %9, 0
  tail call void @llvm.assume(i1 %17)
  br label %18

18:
  %19 = phi i32 [ %28, %18 ], [ %16, %15 ]
  %20 = phi i32 [ %29, %18 ], [ 0, %15 ]
  %21 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %19
  %22 = load <128 x i8>, ptr %21, align 1, !tbaa !6
  %23 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %19
  %24 = load <128 x i8>, ptr %23, align 1, !tbaa !6
  %25 = or <128 x i8> %24, splat (i8 1)
  %26 = udiv <128 x i8> %22, %25
  %27 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %19
  store <128 x i8> %26, ptr %27, align 1, !tbaa !6
  %28 = add nuw nsw i32 %19, 1
  %29 = add i32 %20, 1
  %30 = icmp eq i32 %29, %9
  br i1 %30, label %31, label %18, !llvm.loop !7

31:
  ret void

32:
  %33 = phi i32 [ 0, %11 ], [ %98, %32 ]
  %34 = phi i32 [ 0, %11 ], [ %99, %32 ]
  %35 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %33
  %36 = load <128 x i8>, ptr %35, align 1, !tbaa !6
  %37 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %33
  %38 = load <128 x i8>, ptr %37, align 1, !tbaa !6
  %39 = or <128 x i8> %38, splat (i8 1)
  %40 = udiv <128 x i8> %36, %39
  %41 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %33
  store <128 x i8> %40, ptr %41, align 1, !tbaa !6
  %42 = or disjoint i32 %33, 1
  %43 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %42
  %44 = load <128 x i8>, ptr %43, align 1, !tbaa !6
  %45 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %42
  %46 = load <128 x i8>, ptr %45, align 1, !tbaa !6
  %47 = or <128 x i8> %46, splat (i8 1)
  %48 = udiv <128 x i8> %44, %47
  %49 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %42
  store <128 x i8> %48, ptr %49, align 1, !tbaa !6
  %50 = or disjoint i32 %33, 2
  %51 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %50
  %52 = load <128 x i8>, ptr %51, align 1, !tbaa !6
  %53 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %50
  %54 = load <128 x i8>, ptr %53, align 1, !tbaa !6
  %55 = or <128 x i8> %54, splat (i8 1)
  %56 = udiv <128 x i8> %52, %55
  %57 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %50
  store <128 x i8> %56, ptr %57, align 1, !tbaa !6
  %58 = or disjoint i32 %33, 3
  %59 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %58
  %60 = load <128 x i8>, ptr %59, align 1, !tbaa !6
  %61 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %58
  %62 = load <128 x i8>, ptr %61, align 1, !tbaa !6
  %63 = or <128 x i8> %62, splat (i8 1)
  %64 = udiv <128 x i8> %60, %63
  %65 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %58
  store <128 x i8> %64, ptr %65, align 1, !tbaa !6
  %66 = or disjoint i32 %33, 4
  %67 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %66
  %68 = load <128 x i8>, ptr %67, align 1, !tbaa !6
  %69 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %66
  %70 = load <128 x i8>, ptr %69, align 1, !tbaa !6
  %71 = or <128 x i8> %70, splat (i8 1)
  %72 = udiv <128 x i8> %68, %71
  %73 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %66
  store <128 x i8> %72, ptr %73, align 1, !tbaa !6
  %74 = or disjoint i32 %33, 5
  %75 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %74
  %76 = load <128 x i8>, ptr %75, align 1, !tbaa !6
  %77 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %74
  %78 = load <128 x i8>, ptr %77, align 1, !tbaa !6
  %79 = or <128 x i8> %78, splat (i8 1)
  %80 = udiv <128 x i8> %76, %79
  %81 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %74
  store <128 x i8> %80, ptr %81, align 1, !tbaa !6
  %82 = or disjoint i32 %33, 6
  %83 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %82
  %84 = load <128 x i8>, ptr %83, align 1, !tbaa !6
  %85 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %82
  %86 = load <128 x i8>, ptr %85, align 1, !tbaa !6
  %87 = or <128 x i8> %86, splat (i8 1)
  %88 = udiv <128 x i8> %84, %87
  %89 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %82
  store <128 x i8> %88, ptr %89, align 1, !tbaa !6
  %90 = or disjoint i32 %33, 7
  %91 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %90
  %92 = load <128 x i8>, ptr %91, align 1, !tbaa !6
  %93 = getelementptr inbounds nuw <128 x i8>, ptr %2, i32 %90
  %94 = load <128 x i8>, ptr %93, align 1, !tbaa !6
  %95 = or <128 x i8> %94, splat (i8 1)
  %96 = udiv <128 x i8> %92, %95
  %97 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %90
  store <128 x i8> %96, ptr %97, align 1, !tbaa !6
  %98 = add nuw nsw i32 %33, 8
  %99 = add i32 %34, 8
  %100 = icmp eq i32 %99, %12
  br i1 %100, label %13, label %32, !llvm.loop !9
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
