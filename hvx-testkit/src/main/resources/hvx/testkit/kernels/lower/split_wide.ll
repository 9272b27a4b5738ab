; bytes: out=n//128*128 a=n//128*128 b=n//128*512
; A 512-byte vector, which has to be split, between a fourfold extension and truncation.
source_filename = "lower/split_wide.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = sdiv i32 %3, 128
  %6 = icmp sgt i32 %3, 127
  br i1 %6, label %7, label %33

7:
  %8 = add nsw i32 %5, -1
  %9 = and i32 %5, 7
  %10 = icmp ult i32 %8, 7
  br i1 %10, label %15, label %11

11:
  %12 = and i32 %5, 16777208
  br label %34

13:
  %14 = icmp eq i32 %9, 0
  br i1 %14, label %33, label %15

15:
  %16 = phi i32 [ 0, %7 ], [ %116, %13 ]
  %17 = icmp ne i32 %9, 0
  tail call void @llvm.assume(i1 %17)
  br label %18

18:
  %19 = phi i32 [ %30, %18 ], [ %16, %15 ]
  %20 = phi i32 [ %31, %18 ], [ 0, %15 ]
  %21 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %19
  %22 = load <128 x i8>, ptr %21, align 1, !tbaa !6
  %23 = zext <128 x i8> %22 to <128 x i32>
  %24 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %19
  %25 = load <128 x i32>, ptr %24, align 1, !tbaa !6
  %26 = add <128 x i32> %25, %23
  %27 = lshr <128 x i32> %26, splat (i32 3)
  %28 = trunc <128 x i32> %27 to <128 x i8>
  %29 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %19
  store <128 x i8> %28, ptr %29, align 1, !tbaa !6
  %30 = add nuw nsw i32 %19, 1
  %31 = add i32 %20, 1
  %32 = icmp eq i32 %31, %9
  br i1 %32, label %33, label %18, !llvm.loop !7

33:
  ret void

34:
  %35 = phi i32 [ 0, %11 ], [ %116, %34 ]
  %36 = phi i32 [ 0, %11 ], [ %117, %34 ]
  %37 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %35
  %38 = load <128 x i8>, ptr %37, align 1, !tbaa !6
  %39 = zext <128 x i8> %38 to <128 x i32>
  %40 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %35
  %41 = load <128 x i32>, ptr %40, align 1, !tbaa !6
  %42 = add <128 x i32> %41, %39
  %43 = lshr <128 x i32> %42, splat (i32 3)
  %44 = trunc <128 x i32> %43 to <128 x i8>
  %45 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %35
  store <128 x i8> %44, ptr %45, align 1, !tbaa !6
  %46 = or disjoint i32 %35, 1
  %47 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %46
  %48 = load <128 x i8>, ptr %47, align 1, !tbaa !6
  %49 = zext <128 x i8> %48 to <128 x i32>
  %50 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %46
  %51 = load <128 x i32>, ptr %50, align 1, !tbaa !6
  %52 = add <128 x i32> %51, %49
  %53 = lshr <128 x i32> %52, splat (i32 3)
  %54 = trunc <128 x i32> %53 to <128 x i8>
  %55 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %46
  store <128 x i8> %54, ptr %55, align 1, !tbaa !6
  %56 = or disjoint i32 %35, 2
  %57 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %56
  %58 = load <128 x i8>, ptr %57, align 1, !tbaa !6
  %59 = zext <128 x i8> %58 to <128 x i32>
  %60 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %56
  %61 = load <128 x i32>, ptr %60, align 1, !tbaa !6
  %62 = add <128 x i32> %61, %59
  %63 = lshr <128 x i32> %62, splat (i32 3)
  %64 = trunc <128 x i32> %63 to <128 x i8>
  %65 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %56
  store <128 x i8> %64, ptr %65, align 1, !tbaa !6
  %66 = or disjoint i32 %35, 3
  %67 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %66
  %68 = load <128 x i8>, ptr %67, align 1, !tbaa !6
  %69 = zext <128 x i8> %68 to <128 x i32>
  %70 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %66
  %71 = load <128 x i32>, ptr %70, align 1, !tbaa !6
  %72 = add <128 x i32> %71, %69
  %73 = lshr <128 x i32> %72, splat (i32 3)
  %74 = trunc <128 x i32> %73 to <128 x i8>
  %75 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %66
  store <128 x i8> %74, ptr %75, align 1, !tbaa !6
  %76 = or disjoint i32 %35, 4
  %77 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %76
  %78 = load <128 x i8>, ptr %77, align 1, !tbaa !6
  %79 = zext <128 x i8> %78 to <128 x i32>
  %80 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %76
  %81 = load <128 x i32>, ptr %80, align 1, !tbaa !6
  %82 = add <128 x i32> %81, %79
  %83 = lshr <128 x i32> %82, splat (i32 3)
  %84 = trunc <128 x i32> %83 to <128 x i8>
  %85 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %76
  store <128 x i8> %84, ptr %85, align 1, !tbaa !6
  %86 = or disjoint i32 %35, 5
  %87 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %86
  %88 = load <128 x i8>, ptr %87, align 1, !tbaa !6
  %89 = zext <128 x i8> %88 to <128 x i32>
  %90 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %86
  %91 = load <128 x i32>, ptr %90, align 1, !tbaa !6
  %92 = add <128 x i32> %91, %89
  %93 = lshr <128 x i32> %92, splat (i32 3)
  %94 = trunc <128 x i32> %93 to <128 x i8>
  %95 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %86
  store <128 x i8> %94, ptr %95, align 1, !tbaa !6
  %96 = or disjoint i32 %35, 6
  %97 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %96
  %98 = load <128 x i8>, ptr %97, align 1, !tbaa !6
  %99 = zext <128 x i8> %98 to <128 x i32>
  %100 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %96
  %101 = load <128 x i32>, ptr %100, align 1, !tbaa !6
  %102 = add <128 x i32> %101, %99
  %103 = lshr <128 x i32> %102, splat (i32 3)
  %104 = trunc <128 x i32> %103 to <128 x i8>
  %105 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %96
  store <128 x i8> %104, ptr %105, align 1, !tbaa !6
  %106 = or disjoint i32 %35, 7
  %107 = getelementptr inbounds nuw <128 x i8>, ptr %1, i32 %106
  %108 = load <128 x i8>, ptr %107, align 1, !tbaa !6
  %109 = zext <128 x i8> %108 to <128 x i32>
  %110 = getelementptr inbounds nuw <128 x i32>, ptr %2, i32 %106
  %111 = load <128 x i32>, ptr %110, align 1, !tbaa !6
  %112 = add <128 x i32> %111, %109
  %113 = lshr <128 x i32> %112, splat (i32 3)
  %114 = trunc <128 x i32> %113 to <128 x i8>
  %115 = getelementptr inbounds nuw <128 x i8>, ptr %0, i32 %106
  store <128 x i8> %114, ptr %115, align 1, !tbaa !6
  %116 = add nuw nsw i32 %35, 8
  %117 = add i32 %36, 8
  %118 = icmp eq i32 %117, %12
  br i1 %118, label %13, label %34, !llvm.loop !9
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
