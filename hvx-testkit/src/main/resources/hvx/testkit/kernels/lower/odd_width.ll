; bytes: out=n//96*96 a=n//96*96 b=n//96*96
; A 96-byte vector, which has to be widened.
source_filename = "lower/odd_width.c"
target datalayout = "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
target triple = "hexagon-unknown-linux-musl"

define dso_local void @kernel(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i32 noundef %3) local_unnamed_addr #0 {
  %5 = icmp slt i32 %3, 96
  br i1 %5, label %33, label %6

6:
  %7 = add nsw i32 %3, -96
  %8 = udiv i32 %7, 96
  %9 = add nuw nsw i32 %8, 1
  %10 = and i32 %9, 7
  %11 = icmp ult i32 %7, 672
  br i1 %11, label %16, label %12

12:
  %13 = and i32 %9, 134217720
  br label %34

14:
  %15 = icmp eq i32 %10, 0
  br i1 %15, label %33, label %16

16:
  %17 = phi i32 [ 96, %6 ], [ %93, %14 ]
  %18 = phi i32 [ 0, %6 ], [ %86, %14 ]
  %19 = icmp ne i32 %10, 0
  tail call void @llvm.assume(i1 %19)
  br label %20

20:
  %21 = phi i32 [ %30, %20 ], [ %17, %16 ]
  %22 = phi i32 [ %21, %20 ], [ %18, %16 ]
  %23 = phi i32 [ %31, %20 ], [ 0, %16 ]
  %24 = getelementptr inbounds nuw i8, ptr %1, i32 %22
  %25 = load <48 x i16>, ptr %24, align 1
  %26 = getelementptr inbounds nuw i8, ptr %2, i32 %22
  %27 = load <48 x i16>, ptr %26, align 1
  %28 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %25, <48 x i16> %27)
  %29 = getelementptr inbounds nuw i8, ptr %0, i32 %22
  store <48 x i16> %28, ptr %29, align 1
  %30 = add nuw nsw i32 %21, 96
  %31 = add i32 %23, 1
  %32 = icmp eq i32 %31, %10
  br i1 %32, label %33, label %20, !llvm.loop !6

33:
  ret void

34:
  %35 = phi i32 [ 96, %12 ], [ %93, %34 ]
  %36 = phi i32 [ 0, %12 ], [ %86, %34 ]
  %37 = phi i32 [ 0, %12 ], [ %94, %34 ]
  %38 = getelementptr inbounds nuw i8, ptr %1, i32 %36
  %39 = load <48 x i16>, ptr %38, align 1
  %40 = getelementptr inbounds nuw i8, ptr %2, i32 %36
  %41 = load <48 x i16>, ptr %40, align 1
  %42 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %39, <48 x i16> %41)
  %43 = getelementptr inbounds nuw i8, ptr %0, i32 %36
  store <48 x i16> %42, ptr %43, align 1
  %44 = add nuw nsw i32 %35, 96
  %45 = getelementptr inbounds nuw i8, ptr %1, i32 %35
  %46 = load <48 x i16>, ptr %45, align 1
  %47 = getelementptr inbounds nuw i8, ptr %2, i32 %35
  %48 = load <48 x i16>, ptr %47, align 1
  %49 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %46, <48 x i16> %48)
  %50 = getelementptr inbounds nuw i8, ptr %0, i32 %35
  store <48 x i16> %49, ptr %50, align 1
  %51 = add nuw nsw i32 %35, 192
  %52 = getelementptr inbounds nuw i8, ptr %1, i32 %44
  %53 = load <48 x i16>, ptr %52, align 1
  %54 = getelementptr inbounds nuw i8, ptr %2, i32 %44
  %55 = load <48 x i16>, ptr %54, align 1
  %56 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %53, <48 x i16> %55)
  %57 = getelementptr inbounds nuw i8, ptr %0, i32 %44
  store <48 x i16> %56, ptr %57, align 1
  %58 = add nuw nsw i32 %35, 288
  %59 = getelementptr inbounds nuw i8, ptr %1, i32 %51
  %60 = load <48 x i16>, ptr %59, align 1
  %61 = getelementptr inbounds nuw i8, ptr %2, i32 %51
  %62 = load <48 x i16>, ptr %61, align 1
  %63 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %60, <48 x i16> %62)
  %64 = getelementptr inbounds nuw i8, ptr %0, i32 %51
  store <48 x i16> %63, ptr %64, align 1
  %65 = add nuw nsw i32 %35, 384
  %66 = getelementptr inbounds nuw i8, ptr %1, i32 %58
  %67 = load <48 x i16>, ptr %66, align 1
  %68 = getelementptr inbounds nuw i8, ptr %2, i32 %58
  %69 = load <48 x i16>, ptr %68, align 1
  %70 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %67, <48 x i16> %69)
  %71 = getelementptr inbounds nuw i8, ptr %0, i32 %58
  store <48 x i16> %70, ptr %71, align 1
  %72 = add nuw nsw i32 %35, 480
  %73 = getelementptr inbounds nuw i8, ptr %1, i32 %65
  %74 = load <48 x i16>, ptr %73, align 1
  %75 = getelementptr inbounds nuw i8, ptr %2, i32 %65
  %76 = load <48 x i16>, ptr %75, align 1
  %77 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %74, <48 x i16> %76)
  %78 = getelementptr inbounds nuw i8, ptr %0, i32 %65
  store <48 x i16> %77, ptr %78, align 1
  %79 = add nuw nsw i32 %35, 576
  %80 = getelementptr inbounds nuw i8, ptr %1, i32 %72
  %81 = load <48 x i16>, ptr %80, align 1
  %82 = getelementptr inbounds nuw i8, ptr %2, i32 %72
  %83 = load <48 x i16>, ptr %82, align 1
  %84 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %81, <48 x i16> %83)
  %85 = getelementptr inbounds nuw i8, ptr %0, i32 %72
  store <48 x i16> %84, ptr %85, align 1
  %86 = add nuw nsw i32 %35, 672
  %87 = getelementptr inbounds nuw i8, ptr %1, i32 %79
  %88 = load <48 x i16>, ptr %87, align 1
  %89 = getelementptr inbounds nuw i8, ptr %2, i32 %79
  %90 = load <48 x i16>, ptr %89, align 1
  %91 = tail call <48 x i16> @llvm.smax.v48i16(<48 x i16> %88, <48 x i16> %90)
  %92 = getelementptr inbounds nuw i8, ptr %0, i32 %79
  store <48 x i16> %91, ptr %92, align 1
  %93 = add nuw nsw i32 %35, 768
  %94 = add i32 %37, 8
  %95 = icmp eq i32 %94, %13
  br i1 %95, label %14, label %34, !llvm.loop !8
}

declare <48 x i16> @llvm.smax.v48i16(<48 x i16>, <48 x i16>) #1

declare void @llvm.assume(i1 noundef) #2

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="hexagonv66" "target-features"="+hvx-length128b,+hvxv66,+v66,-long-calls" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.module.flags = !{!0, !1}
!llvm.errno.tbaa = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4, i64 0}
!4 = !{!"omnipotent char", !5, i64 0}
!5 = !{!"Simple C/C++ TBAA"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.unroll.disable"}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.mustprogress"}
